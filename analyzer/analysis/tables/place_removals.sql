-- What HotSpot's compiler would remove of each place's objects. A context counts by its share of removable samples.
SELECT place, CAST(round(sum(1.0 * objects * removable / samples)) AS INTEGER) AS removed_objects,
       CAST(round(sum(1.0 * bytes * removable / samples)) AS INTEGER) AS removed_bytes
FROM my_allocations a JOIN contexts c ON c.id = a.context_id
JOIN removable_samples r ON r.context_id = coalesce(c.sibling_id, c.id)
GROUP BY place;
