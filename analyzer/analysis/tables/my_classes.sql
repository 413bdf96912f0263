-- The user's own classes: those that --mine names, or else those that the recording took for such. A trace that names
-- none, as format 1 does not, has the whole program stand for them.
SELECT id, name FROM my_filter, classes
WHERE CASE WHEN has_mine THEN is_mine(name)
           WHEN EXISTS (SELECT * FROM own_classes) THEN id IN own_classes
           ELSE program END;
