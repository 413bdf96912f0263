-- The bytes of each call stack, and whether they belong to the folded place.
SELECT stack_id, bytes, phase IS NOT 'program' AND (SELECT NOT unfolded FROM my_filter) AS folded FROM my_stacks;
