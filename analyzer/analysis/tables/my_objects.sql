-- The objects that the filter keeps.
SELECT * FROM all_my_objects
WHERE birth_tick BETWEEN (SELECT first_tick FROM my_filter) AND (SELECT last_tick FROM my_filter);
