-- The place that held most, if that was a tenth of the heap's :capacity. A smaller one cannot be the cause: metaspace
-- may have run out, or one request been too large.
SELECT * FROM growth JOIN places USING (place)
WHERE peak_bytes >= coalesce(:capacity, 0) / 10 ORDER BY peak_bytes DESC LIMIT 1;
