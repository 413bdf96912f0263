-- The dead of each context in scope, by the number of bits in their lifetime.
SELECT context_id, bucket, objects, bytes, place FROM lifetime_totals JOIN scope USING (context_id);
