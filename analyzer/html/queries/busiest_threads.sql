-- The hundred threads that had most turns, of those that the filter keeps, in order of start; and how many there are.
SELECT * FROM (
    SELECT id, name, count(*) OVER () AS threads
    FROM (SELECT thread_id AS id, count(*) AS turns FROM switches GROUP BY 1) JOIN threads USING (id)
    WHERE id IN my_threads OR (SELECT thread IS NULL FROM my_filter)
    ORDER BY turns DESC, id LIMIT 100)
ORDER BY id;
