-- What each place allocated, in order of the column :sort.
SELECT bytes, 100.0 * bytes / sum(bytes) OVER () AS percent, objects, promoted, promoted_bytes, live_at_exit,
       live_bytes, class, site, via, method, file, line
FROM place_totals JOIN places USING (place)
ORDER BY CASE :sort WHEN 'objects' THEN objects
                    WHEN 'promoted' THEN promoted
                    WHEN 'promoted_bytes' THEN promoted_bytes
                    WHEN 'live_at_exit' THEN live_at_exit
                    WHEN 'live_bytes' THEN live_bytes
                    ELSE bytes END DESC, place;
