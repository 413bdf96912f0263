-- What a :space held over time, or with :of_capacity, what it could hold.
SELECT time_ms, iif(:of_capacity, capacity, used) AS bytes
FROM my_spaces WHERE space = coalesce(:space, 'eden') ORDER BY id;
