-- The chain of fields that holds each place's objects.
SELECT site, root || ' -> ' || path AS held_by, class
FROM growth JOIN places USING (place)
WHERE root IS NOT NULL AND kept_bytes > 0
ORDER BY growing DESC, kept_bytes DESC, place;
