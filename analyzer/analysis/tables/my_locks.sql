-- The lock events of each context in scope, by their kind.
SELECT * FROM lock_totals JOIN scope USING (context_id);
