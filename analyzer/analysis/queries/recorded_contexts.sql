-- The contexts, with the site that each is charged to and the one that it would be if no code were the user's own.
SELECT id, site_id, coalesce(own_site_id, program_site_id, site_id) AS origin_id,
       coalesce(program_site_id, site_id) AS unowned_id, phase IS 'loading' AS is_loading,
       id IN (SELECT context_id FROM allocation_totals) AS allocates
FROM contexts LEFT JOIN context_owners ON context_id = id ORDER BY id;
