-- The names that a call stack is spelled with.
SELECT id, method, class, line FROM sites;
