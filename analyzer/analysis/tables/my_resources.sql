-- The changes of what is not heap, as far as the filter keeps them. They belong to no class or thread.
-- `change` is in bytes, or for descriptors and threads a count.
SELECT c.*, site_id, kind IN ('descriptor', 'thread') AS is_counted,
       iif(kind IN ('descriptor', 'thread'), acquired - released, acquired_bytes - released_bytes) AS change
FROM my_filter CROSS JOIN resource_changes c JOIN blamed_stacks USING (stack_id)
WHERE is_kept AND tick BETWEEN first_tick AND last_tick AND class_glob IS NULL AND thread_glob IS NULL;
