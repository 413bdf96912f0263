-- Each thread's waits at the site.
SELECT thread, event, events, wait_ticks FROM locks WHERE origin_id IN (:origin_ids);
