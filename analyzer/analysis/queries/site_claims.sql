-- Each site's claim to the blame: 2 in the user's own code, 1 in a library and 0 in the JDK. recorded_claim is what the
-- recording went by, and is_under tells whether --under names the site's method.
-- It runs inside other statements, and so must need no working table that is not made at the start.
WITH judged AS MATERIALIZED (
    SELECT m.id, iif(c.id IN (SELECT id FROM my_classes), 2, program) AS claim,
           iif(c.id IN own_classes OR (program AND NOT EXISTS (SELECT * FROM own_classes)), 2, program) AS recorded,
           '.' || c.name || '.' || m.name GLOB under_glob IS 1 AS is_under
    FROM my_filter, methods m JOIN classes c ON c.id = m.class_id)
SELECT p.id, claim, recorded AS recorded_claim, is_under, traits <> 0 AS allocates
FROM positions p LEFT JOIN judged m ON m.id = p.method_id;
