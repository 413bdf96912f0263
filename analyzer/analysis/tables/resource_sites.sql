-- What each line acquired of each kind of resource. Amounts are as `change` in my_resources.
--
-- It grows if its level rose from its first use to its peak, and the peak came in the last quarter of the time since.
-- A burst that is released again must have lasted a quarter of the run.
-- `held`, `waiting` and `lost` are of the census that found most. `abandoned` counts those never released by the program:
-- a collection had to, or they were dead when last seen.
WITH run AS (
    SELECT first_tick AS run_start, min(last_tick, run_ticks) AS run_end FROM my_filter, run_totals),
curve AS MATERIALIZED (
    SELECT kind, site_id, tick, sum(change) AS change,
           sum(sum(change)) OVER (PARTITION BY kind, site_id ORDER BY tick) AS level
    FROM my_resources GROUP BY kind, site_id, tick),
peaks AS MATERIALIZED (
    SELECT kind, site_id, min(tick) AS first, peak, min(tick) FILTER (WHERE level = peak) AS peak_tick
    FROM (SELECT *, max(level) OVER (PARTITION BY kind, site_id) AS peak FROM curve) GROUP BY kind, site_id),
shapes AS (
    SELECT kind, site_id, first, peak, peak_tick,
           count(*) FILTER (WHERE change > 0) >= 4
               AND max(level) FILTER (WHERE 2 * (tick - first) <= peak_tick - first) <= 0.75 * peak
               AND min(level) FILTER (WHERE 4 * (tick - first) >= 3 * (peak_tick - first))
                   > max(level) FILTER (WHERE 4 * (tick - first) <= peak_tick - first) AS rose
    FROM peaks JOIN curve USING (kind, site_id) WHERE tick <= peak_tick GROUP BY kind, site_id),
totals AS (
    SELECT kind, site_id, is_counted, stack_id, max(acquired) AS most_of_a_stack, sum(acquired) AS acquired,
           sum(acquired_bytes) AS acquired_bytes, sum(released) AS released, sum(collected) AS collected,
           sum(change) AS at_end
    FROM (SELECT kind, site_id, is_counted, stack_id, sum(acquired) AS acquired, sum(acquired_bytes) AS acquired_bytes,
                 sum(released) AS released, sum(collected) AS collected, sum(change) AS change
          FROM my_resources GROUP BY kind, stack_id)
    GROUP BY kind, site_id),
found AS MATERIALIZED (
    SELECT h.*, site_id, iif(kind IN ('descriptor', 'thread'), count, h.bytes) AS amount
    FROM run CROSS JOIN resource_holdings h JOIN blamed_stacks USING (stack_id) JOIN censuses c ON c.id = census_id
    WHERE is_kept AND c.tick BETWEEN run_start AND run_end),
by_census AS MATERIALIZED (
    SELECT kind, site_id, census_id, sum(amount) AS amount, sum(amount * (state = 'held')) AS held,
           sum(amount * (state = 'waiting')) AS waiting, sum(amount * (state = 'lost')) AS lost,
           sum(count * (state = 'waiting' OR state = 'lost' AND kind <> 'unsafe')) AS dead
    FROM found GROUP BY kind, site_id, census_id),
fullest AS MATERIALIZED (
    SELECT kind, site_id, census_id, max(amount), held, waiting, lost FROM by_census GROUP BY kind, site_id),
latest AS (SELECT kind, site_id, max(census_id), dead FROM by_census GROUP BY kind, site_id),
keepers AS (
    SELECT kind, site_id, max(amount), holder_id, thread_id, thread_stack_id
    FROM (SELECT kind, site_id, holder_id, max(thread_id) AS thread_id, thread_stack_id, sum(amount) AS amount
          FROM fullest JOIN found USING (kind, site_id, census_id) WHERE state = 'held'
          GROUP BY kind, site_id, holder_id)
    GROUP BY kind, site_id)
SELECT kind, t.site_id, stack_id, site, method, file, line, is_folded, is_counted, acquired, acquired_bytes, released,
       collected, peak, at_end, held, waiting, lost, path AS held_by, thread_id, thread_stack_id,
       collected + max(0, min(coalesce(dead, 0), acquired - released)) AS abandoned,
       coalesce(rose AND 4 * (peak_tick - first) >= 3 * (run_end - first)
                AND (2 * at_end >= peak OR 4 * (peak_tick - first) >= run_end - run_start), 0) AS grows
FROM run, totals t JOIN shapes USING (kind, site_id) LEFT JOIN fullest USING (kind, site_id)
LEFT JOIN latest USING (kind, site_id) LEFT JOIN keepers USING (kind, site_id)
LEFT JOIN holder_names USING (holder_id) JOIN blamed_stacks USING (stack_id);
