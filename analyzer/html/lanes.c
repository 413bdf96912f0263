#include "analyzer/html/lanes.h"

#include "analyzer/html/json.h"
#include "support/containers.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>

EMBED(busiest_threads_sql, "analyzer/html/queries/busiest_threads.sql");
EMBED(thread_states_sql, "analyzer/html/queries/thread_states.sql");

enum { STEPS = 1000, WHOLE_SHARE = 15 };
typedef enum { RUNNING, READY, BLOCKED, WAITING, ABSENT } State; // as thread_states.sql numbers them

typedef struct {
    int64_t key; // the thread's id
    State state;
    int64_t since;
    double (*ticks)[ABSENT]; // by step and state
} Lane;

typedef struct {
    int64_t first, last;
} Range;

static double step_size(Range range) { return fmax((double)(range.last - range.first), 1) / STEPS; }

static void change_state(Lane *lane, Range range, int64_t tick, State state) {
    if (!lane) return;
    const double size = step_size(range);
    const double from = (double)(MAX(lane->since, range.first) - range.first),
                 to = (double)(MIN(tick, range.last) - range.first);
    for (int32_t step = (int32_t)fmin(from / size, STEPS); lane->state < ABSENT && step < STEPS && step * size < to;
         step++)
        lane->ticks[step][lane->state] += fmax(fmin(to, (step + 1) * size) - fmax(from, step * size), 0);
    lane->state = state;
    lane->since = tick;
}

static void follow_switches(Database *db, Lane *lanes, Range range) {
    Lane *running = NULL;
    sqlite3_stmt *switches = db_query(db, QUERY(thread_states_sql));
    while (db_step(db, switches)) {
        const int64_t tick = sqlite3_column_int64(switches, 0), thread = sqlite3_column_int64(switches, 1);
        change_state(running, range, tick, (State)sqlite3_column_int(switches, 2));
        change_state(running = hmgetp_null(lanes, thread), range, tick, RUNNING);
    }
    sqlite3_finalize(switches);
    for (size_t i = 0; i < hmlenu(lanes); i++) change_state(&lanes[i], range, range.last, ABSENT);
}

static void write_lane(FILE *out, const Lane *lane, const char *name, Range range) {
    double totals[ABSENT] = {0};
    fprintf(out, "{\"id\":%" PRId64 ",\"name\":", lane->key);
    json_text(out, name);
    fputs(",\"shares\":\"", out);
    for (int32_t step = 0; step < STEPS; step++) {
        for (State state = RUNNING; state < ABSENT; state++) {
            totals[state] += lane->ticks[step][state];
            fprintf(out, "%x", (int)fmin(ceil(WHOLE_SHARE * lane->ticks[step][state] / step_size(range)), WHOLE_SHARE));
        }
    }
    fprintf(out, "\",\"ticks\":[%.0f,%.0f,%.0f,%.0f]}\n", totals[RUNNING], totals[READY], totals[BLOCKED],
            totals[WAITING]);
}

void lanes_write(FILE *out, Analysis *analysis) {
    const Range range = {analysis->filter.first_tick,
                         MIN(analysis->filter.last_tick, MAX(analysis_meta(analysis, "ticks"), 0))};
    Table threads = db_table(&analysis->db, QUERY(busiest_threads_sql));
    Lane *lanes = NULL;
    for (size_t row = 0; row < table_row_count(&threads); row++) {
        Lane lane = {table_integer(&threads, row, "id"), ABSENT, 0, memory_zeroed(STEPS, sizeof *lane.ticks)};
        hmputs(lanes, lane);
    }
    if (lanes) follow_switches(&analysis->db, lanes, range);
    fprintf(out, "{\"first\":%" PRId64 ",\"last\":%" PRId64 ",\"threads\":%" PRId64 ",\"lanes\":[", range.first,
            range.last, lanes ? table_integer(&threads, 0, "threads") : 0);
    for (size_t i = 0; i < hmlenu(lanes); i++) {
        json_comma(out, i);
        write_lane(out, &lanes[i], table_text(&threads, i, "name"), range);
        free(lanes[i].ticks);
    }
    fputs("]}", out);
    hmfree(lanes);
    table_free(&threads);
}
