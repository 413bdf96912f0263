-- The most that a :space held, and could hold.
SELECT max(used) AS peak, max(capacity) AS capacity FROM my_spaces WHERE space = coalesce(:space, 'eden');
