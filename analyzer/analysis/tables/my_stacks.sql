-- What each call stack allocated. A stack may have several rows.
SELECT * FROM stack_totals WHERE (SELECT under_glob IS NULL FROM my_filter) OR is_under(stack_id);
