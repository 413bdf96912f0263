-- What was optimised away. It has no context, so only the class and the method can be filtered.
SELECT eliminated, iif(kind IS NULL, 'locking', 'allocation') AS what, class,
       method || coalesce(':' || line, '') AS site, method, file, line
FROM my_filter CROSS JOIN sites
WHERE eliminated > 0 AND thread_glob IS NULL AND NOT has_ticks
  AND (class_glob IS NULL OR '.' || class GLOB class_glob)
  AND (method_glob IS NULL OR '.' || method GLOB method_glob)
ORDER BY eliminated DESC, id;
