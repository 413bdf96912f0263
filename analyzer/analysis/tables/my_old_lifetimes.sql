-- The promoted dead of each context in scope, by the later collections at which they were still reachable.
SELECT * FROM old_lifetime_totals JOIN scope USING (context_id);
