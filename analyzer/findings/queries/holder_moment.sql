-- The allocation of a typical object of a holder, or of its newest class loader.
SELECT 'object:' || coalesce(iif(:loader_class IS NULL, NULL, loader_id),
                             (SELECT example_id FROM holder_contents WHERE holder_id = id ORDER BY rank LIMIT 1))
FROM holders WHERE id = :holder_id;
