-- The loader that defined most classes from :tick on, if that is 50 that were never unloaded. Loading the classes of
-- a large program as it goes is no fault. Defining more and more at run time is.
SELECT loader, count(*) AS classes, max(name) AS example FROM classes
WHERE load_tick BETWEEN coalesce(:tick, 0) AND (SELECT last_tick FROM my_filter)
  AND unload_gc IS NULL AND instance_size IS NOT NULL AND name NOT GLOB '*$$Lambda*'
  AND (loader NOT IN ('boot', 'platform', 'app') OR name GLOB '*/0x*' AND program)
GROUP BY loader HAVING classes >= 50 ORDER BY 2 DESC LIMIT 1;
