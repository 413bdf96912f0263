-- The objects and bytes of each context in scope, and what became of them.
SELECT * FROM allocation_totals JOIN scope USING (context_id);
