-- The places as `diff` compares them. Those with the same key may be one site that has moved.
-- A place's collections are its share, by bytes, of those that allocation caused.
SELECT place, stable_name(method) || ' ' || stable_name(class) || ' ' || stable_name(via) AS key,
       class, site, via, method, file, line, bytes, objects, promoted_bytes, live_bytes,
       bytes * (SELECT 1.0 * count(*) / (SELECT run_bytes FROM run_totals)
                FROM gcs WHERE cause = 'Allocation Failure') AS collections
FROM place_totals JOIN places USING (place);
