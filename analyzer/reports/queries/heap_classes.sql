-- What a snapshot holds of each class.
SELECT class, count(*) AS objects, sum(size) AS bytes, 100.0 * sum(size) / (SELECT bytes FROM heap_moment) AS share
FROM heap_objects GROUP BY class ORDER BY bytes DESC, class;
