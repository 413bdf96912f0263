-- One row if three minor collections, and a quarter of all, overflowed the survivor space, by 1 MiB in all. It has the
-- line with most of those bytes. Overflow costs nothing if the objects would have been promoted anyway, so a quarter
-- as much must have died soon after its promotion.
WITH minors AS (
    SELECT count(*) AS minor, sum(overflow_bytes > 0) AS overflows, sum(overflow_bytes) AS overflow_bytes,
           (SELECT max(s0_capacity) FROM occupancy) AS capacity
    FROM my_gcs WHERE kind = 'minor'),
worst AS (
    SELECT p.*, max(overflowed) AS most, sum(overflowed) AS bytes
    FROM (SELECT place, sum(bytes) AS overflowed FROM my_promotions WHERE reason = 'overflow' GROUP BY 1)
    JOIN places p USING (place) WHERE NOT folded GROUP BY site ORDER BY bytes DESC LIMIT 1)
SELECT * FROM minors CROSS JOIN worst
WHERE overflows >= 3 AND 100 * overflows >= 25 * minor AND overflow_bytes >= 1024 * 1024
  AND (SELECT total(early_bytes - dead_bytes) FROM died_soon) >= overflow_bytes / 4;
