-- The places that changed. One that is gone has its old name.
WITH changes AS (
    SELECT coalesce(b.bytes, 0) - coalesce(a.bytes, 0) AS bytes,
           coalesce(b.objects, 0) - coalesce(a.objects, 0) AS objects,
           coalesce(b.promoted_bytes, 0) - coalesce(a.promoted_bytes, 0) AS promoted_bytes,
           coalesce(b.live_bytes, 0) - coalesce(a.live_bytes, 0) AS live_bytes,
           coalesce(b.collections, 0) - coalesce(a.collections, 0) AS collections,
           a.bytes AS old_bytes, b.bytes AS new_bytes, a.line AS old_line,
           CASE WHEN old IS NULL THEN 'new' WHEN new IS NULL THEN 'gone' END AS change,
           iif(new IS NULL, a.class, b.class) AS class,
           iif(new IS NULL, a.site, b.site) AS site,
           iif(new IS NULL, a.via, b.via) AS via,
           iif(new IS NULL, a.method, b.method) AS method,
           iif(new IS NULL, a.file, b.file) AS file,
           iif(new IS NULL, a.line, b.line) AS line
    FROM place_pairs LEFT JOIN old_places a ON a.place = old LEFT JOIN new_places b ON b.place = new)
SELECT * FROM changes WHERE bytes OR objects OR promoted_bytes OR live_bytes
ORDER BY max(abs(bytes), abs(promoted_bytes), abs(live_bytes)) DESC, site, class, via;
