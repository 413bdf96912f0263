#include "analyzer/analysis/growth.h"

#include "analyzer/analysis/totals.h"

enum {
    // A program lets go of what it held as it ends, and that must not hide a leak.
    STUDIED_PERCENT = 97,
    TREND_BARS = 12,
};

// A place's *floor* at a step is the least that it holds from then on: memory that it never gives back. A cache that
// fills, or a buffer that swings, has a floor that stops rising. A place is growing if its floor rose at a quarter
// of all steps, and at half of those in the last quarter of the run.
void growth_make(Analysis *analysis) {
    totals_make(analysis, TOTALS_TIMELINE);
    int64_t end = analysis_meta(analysis, "bytes") / 100 * STUDIED_PERCENT;
    db_run(&analysis->db,
           "CREATE TEMP TABLE IF NOT EXISTS growth AS "
           "WITH whole AS (SELECT place, clock, sum(live_bytes) live FROM my_timeline WHERE place <> 0 GROUP BY 1, 2), "
           "series AS (SELECT * FROM (SELECT *, max(live) OVER (PARTITION BY place) peak FROM whole) WHERE clock <= "
           "%lld), "
           "floors AS (SELECT *, min(live) OVER (PARTITION BY place ORDER BY clock DESC) floor FROM series), "
           "rises AS (SELECT *, floor > lag(floor, 1, floor) OVER steps rose, ntile(%d) OVER steps part "
           "          FROM floors WINDOW steps AS (PARTITION BY place ORDER BY clock)), "
           "shapes AS (SELECT place, peak peak_bytes, max(floor) kept_bytes, max(floor) - min(floor) growth_bytes, "
           "           avg(rose) >= 0.25 AND avg(rose) FILTER (WHERE part > %d * 3 / 4) >= 0.5 growing "
           "           FROM rises GROUP BY place), "
           "bars AS (SELECT place, substr('▁▂▃▄▅▆▇█', 1 + 7 * max(live) / max(peak_bytes, 1), 1) bar "
           "         FROM rises JOIN shapes USING (place) GROUP BY place, part ORDER BY place, part), "
           "trends AS (SELECT place, group_concat(bar, '') trend FROM bars GROUP BY place), "
           "chains AS (SELECT place, root, path, max(live_bytes) FROM retention JOIN origins o USING (context_id) "
           "           JOIN places p ON p.site = o.site AND p.class IS o.class AND p.via IS o.via GROUP BY place) "
           "SELECT shapes.*, trend, root, path FROM shapes JOIN trends USING (place) LEFT JOIN chains USING (place)",
           end, TREND_BARS, TREND_BARS);
}
