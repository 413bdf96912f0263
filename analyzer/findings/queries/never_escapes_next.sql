-- How the site's objects escaped.
SELECT class, objects, escape_none, escape_arg, escape_global FROM allocations WHERE origin_id IN (:origin_ids);
