-- The objects of each context in scope, by how and where they escaped.
SELECT * FROM escape_totals JOIN scope USING (context_id);
