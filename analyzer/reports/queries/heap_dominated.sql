-- The objects whose immediate dominator is :id.
SELECT id, class, retained, text FROM heap_objects WHERE dominator_id = coalesce(:id, 1) ORDER BY retained DESC, id;
