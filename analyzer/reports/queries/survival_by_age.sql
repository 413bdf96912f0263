-- What reached each age, and its share of the bytes allocated.
SELECT age, objects, bytes, 100.0 * bytes / (SELECT sum(bytes) FROM place_totals) AS percent FROM survival ORDER BY age;
