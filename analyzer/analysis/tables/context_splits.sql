-- The objects of a recorded context that --mine charges to origin_id count under part_id. recount.c fills it.
SELECT 0 AS context_id, 0 AS origin_id, 0 AS part_id WHERE 0;
