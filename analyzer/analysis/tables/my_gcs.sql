-- The collections in the filter's range of ticks.
SELECT * FROM gcs WHERE tick BETWEEN (SELECT first_tick FROM my_filter) AND (SELECT last_tick FROM my_filter);
