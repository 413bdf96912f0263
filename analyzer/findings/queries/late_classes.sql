-- The loader that defined most classes from :tick on, if that is 50 that were never unloaded. Loading the classes of
-- a large program as it goes is no fault. Defining more and more at run time is. Loaders that pile up
-- are a leak instead, and those that only wait for a full collection are no fault.
SELECT loader, count(*) AS classes, max(name) AS example FROM classes
WHERE load_tick BETWEEN coalesce(:tick, 0) AND (SELECT last_tick FROM my_filter)
  AND unload_gc IS NULL AND instance_size IS NOT NULL AND name NOT GLOB '*$$Lambda*'
  AND iif(loader IN ('boot', 'platform', 'app'), name GLOB '*/0x*' AND program,
          NOT EXISTS (SELECT 1 FROM censuses)
          OR EXISTS (SELECT 1 FROM holder_growth WHERE keeps_growing AND NOT multiplies AND new_loaders < 8
                                                   AND new_metaspace_bytes >= 32 * 1024))
GROUP BY loader HAVING classes >= 50 ORDER BY 2 DESC LIMIT 1;
