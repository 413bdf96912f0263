-- The class called :name, or else those that match it as a pattern, as in my_filter. Of several classes with one
-- name, it takes the first that was loaded.
WITH wanted(pattern) AS (SELECT coalesce(:name, 'String'))
SELECT min(id) AS id, name FROM wanted, classes
WHERE iif(pattern IN (SELECT name FROM classes), name = pattern,
          '.' || name GLOB '*[.$]' || replace(replace(pattern, '[', '[[]'), '?', '[?]'))
GROUP BY name;
