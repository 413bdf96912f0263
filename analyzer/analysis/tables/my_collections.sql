-- The collections in range, with the bytes that each took and promoted.
SELECT * FROM my_gcs;
