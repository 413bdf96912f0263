-- The censuses in the filter's range of ticks.
SELECT * FROM censuses WHERE tick BETWEEN (SELECT first_tick FROM my_filter) AND (SELECT last_tick FROM my_filter);
