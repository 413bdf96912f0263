-- The shares of each bucket of lifetimes, from the last; -1 is the live. Lifetimes are multiples of 8, so buckets 1 to
-- 3 are empty, and bucket 0 is drawn in the place of 3.
SELECT bucket, 100.0 * bytes / sum(bytes) OVER () AS byte_share, 100.0 * objects / sum(objects) OVER () AS object_share
FROM (SELECT min(max(bucket, 3), 62) AS bucket, sum(objects) AS objects, sum(bytes) AS bytes
      FROM my_lifetimes GROUP BY 1
      UNION ALL SELECT -1, sum(live_at_exit), sum(live_bytes) FROM place_totals)
WHERE objects > 0 ORDER BY bucket DESC;
