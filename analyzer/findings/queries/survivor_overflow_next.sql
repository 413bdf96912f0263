-- The collections that overflowed.
SELECT id, survived_bytes, overflow_bytes FROM gcs WHERE overflow_bytes > 0;
