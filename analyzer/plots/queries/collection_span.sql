-- The collections in range, and how many of them share each of at most 200 columns.
SELECT min(id) AS first, max(id) AS last, (max(id) - min(id)) / 200 + 1 AS width FROM my_gcs;
