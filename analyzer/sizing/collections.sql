-- The collections in order. One that no allocation caused would happen in any heap; an explicit one is the program's.
SELECT allocated_bytes, kind = 'full' AND cause NOT IN ('Allocation Failure', 'CollectEvery') AS is_forced,
       cause NOT LIKE 'Metadata%' AS is_explicit
FROM gcs ORDER BY id;
