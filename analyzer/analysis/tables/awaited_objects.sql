-- What threads waited for, in words. `object` is its class, less the helper inside a lock of java.util.concurrent, and
-- made_at the program's line that made it.
WITH awaited AS (SELECT class_id, context_id FROM waits UNION SELECT class_id, context_id FROM stuck_threads)
SELECT class_id, a.context_id, k.name AS class,
       CASE WHEN o.class = 'java.lang.Class' THEN k.name || '.class'
            WHEN k.name GLOB 'java.util.concurrent.*$*Sync' THEN substr(k.name, 1, instr(k.name, '$') - 1)
            WHEN k.name GLOB 'java.util.concurrent.*$ConditionObject' THEN 'java.util.concurrent.locks.Condition'
            ELSE k.name END AS object,
       iif(o.phase = 'program' AND o.class <> 'java.lang.Class', o.site, NULL) AS made_at
FROM awaited a JOIN classes k ON k.id = class_id LEFT JOIN origins o ON o.context_id = a.context_id;
