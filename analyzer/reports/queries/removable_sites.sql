-- What HotSpot's compiler would remove of each place's objects.
SELECT removed_bytes AS bytes, 100.0 * removed_bytes / (SELECT sum(bytes) FROM place_totals) AS percent,
       removed_objects AS objects, class, site, via, method, file, line
FROM place_removals JOIN places USING (place) ORDER BY 1 DESC, place;
