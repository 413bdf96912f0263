-- How each measure changed, and whether it is over the limit of :percent, if :measures lists it or is 'all'.
-- A few bytes more can tip a run into one more collection, so that alone is not over any limit.
SELECT measure, old, new, new - old AS change, 100.0 * (new - old) / old AS percent,
       iif((:measures = 'all' OR instr(',' || :measures || ',', ',' || measure || ','))
           AND 100.0 * (new - old) > :percent * old AND new - old > (measure = 'collections'),
           'over the limit', NULL) AS verdict
FROM (SELECT measure, a.value AS old, b.value AS new
      FROM old_totals a JOIN new_totals b USING (measure) ORDER BY a.rowid);
