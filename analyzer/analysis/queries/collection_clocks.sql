-- The allocation clock at each collection.
SELECT allocated_bytes FROM gcs ORDER BY id;
