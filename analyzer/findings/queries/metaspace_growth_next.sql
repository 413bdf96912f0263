-- How many classes each loader defined late in the run, and how many of them were unloaded.
SELECT loader, count(*), count(unload_gc) FROM classes WHERE load_tick >= :tick GROUP BY 1;
