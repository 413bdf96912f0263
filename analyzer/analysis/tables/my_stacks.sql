-- What each call stack allocated. A stack may have several rows.
SELECT * FROM stack_totals;
