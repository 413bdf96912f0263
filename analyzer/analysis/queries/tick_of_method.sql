-- The last tick before the first call of a method that matches :pattern, as in my_filter.
SELECT tick FROM first_calls JOIN classes c ON c.id = class_id
WHERE '.' || c.name || '.' || method GLOB '*[.$]' || replace(replace(coalesce(:pattern, '*'), '[', '[[]'), '?', '[?]')
ORDER BY tick LIMIT 1;
