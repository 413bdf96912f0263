-- The objects of each context in scope, by the last age that they reached in a survivor space.
SELECT * FROM last_age_totals JOIN scope USING (context_id);
