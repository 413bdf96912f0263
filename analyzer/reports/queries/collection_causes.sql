-- The collections by their cause.
SELECT kind, cause, count(*) AS collections, sum(collected_bytes) AS collected_bytes,
       sum(promoted_bytes) AS promoted_bytes, sum(overflow_bytes) AS overflow_bytes
FROM my_collections GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2;
