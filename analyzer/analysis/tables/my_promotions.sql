-- What each context in scope had promoted, by the reason.
SELECT * FROM promotion_totals JOIN scope USING (context_id);
