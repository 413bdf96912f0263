#include "tests/recorder/sample_run.h"

#include "recorder/events.h"
#include "recorder/inputs.h"
#include "support/fatal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { EVEN = 1, ODD, RARE, LOCKING };

static uint64_t size_of(uint64_t id) { return 16 + 8 * (id % 5); }
static uint64_t context_of(uint64_t id) { return id > 50000 && id <= 50010 ? RARE : EVEN + id % 2; }

static void describe_program(Recorder *recorder) {
    static const char *const names[] = {[EVEN] = "Even", [ODD] = "Odd", [RARE] = "Rare", [LOCKING] = "Sample"};
    recorder_set_meta(recorder, "command", "Sample " SAMPLE_SECRET);
    recorder_set_meta(recorder, "main", "Sample");
    recorder_set_meta_integer(recorder, "seed", 0);
    RECORDER_PUT(recorder, TABLE_THREADS, datum_int(1), datum_text("main"));
    RECORDER_PUT(recorder, TABLE_METHODS, datum_int(1), datum_int(LOCKING), datum_text("main"));
    for (uint64_t id = EVEN; id <= LOCKING; id++) {
        RECORDER_PUT(recorder, TABLE_CLASSES, datum_int(id), datum_text(names[id]), datum_text("app"), datum_int(16),
                     datum_int(0), datum_null(), datum_null(), datum_text("Sample.java"), datum_int(1), datum_int(12),
                     datum_null());
        RECORDER_PUT(recorder, TABLE_POSITIONS, datum_int(id), datum_int(1), datum_int(10 + id), datum_int(id),
                     datum_id(id == LOCKING ? 0 : id),
                     datum_int(id == LOCKING ? 0 : site_traits(ALLOCATION_NEW, ESCAPE_ARG)), datum_int(0));
        RECORDER_PUT(recorder, TABLE_CONTEXTS, datum_int(id), datum_int(id), datum_int(id), datum_int(1), datum_int(id),
                     datum_text("program"), datum_null());
    }
    recorder_add_FRAMES(recorder, (FrameRow){0, EVEN});
    recorder_add_FRAMES(recorder, (FrameRow){1, ODD});
    recorder_add_SWITCHES(recorder, (SwitchRow){0, 1, SWITCH_START});
}

static uint64_t clock_at(uint64_t id) {
    uint64_t clock = id / 5 * 160;
    for (uint64_t i = 1; i <= id % 5; i++) clock += size_of(i);
    return clock;
}

static void add_fate(Recorder *recorder, uint64_t id, uint64_t gc) {
    bool live = id % 7 == 0;
    uint64_t escape = live ? fate_escape(ESCAPED_STATIC, LOCKING, true) : fate_escape(ESCAPED_NOT, 0, false);
    recorder_add_FATES(recorder, (FateRow){id, gc, live ? 0 : fate_lifetime(8 * (id % 2)), escape, context_of(id),
                                           size_of(id), clock_at(id), 0});
}

static void collect(Recorder *recorder, uint64_t gc) {
    for (uint64_t id = (gc - 1) * SAMPLE_GC_PERIOD + 1; id <= gc * SAMPLE_GC_PERIOD; id++) {
        uint64_t route = move_route(TRACE_EDEN, TRACE_OLD, MOVE_OVERFLOW, 0);
        if (id % 7 == 0) {
            recorder_add_MOVES(recorder, (MoveRow){id, gc, route, context_of(id), size_of(id)});
        } else {
            add_fate(recorder, id, gc);
        }
    }
}

// The same long block each time, and a number of its own.
static void take_input(Recorder *recorder, uint64_t id) {
    char block[4096] = SAMPLE_SECRET, replayed[sizeof block];
    if (!recorder_is_replaying(recorder)) {
        recorder_write_input(recorder, block, sizeof block);
        recorder_write_integer(recorder, -(int64_t)id);
        return;
    }
    recorder_read_input(recorder, replayed, sizeof replayed);
    int64_t number = recorder_read_integer(recorder);
    ASSERT(memcmp(block, replayed, sizeof block) == 0 && number == -(int64_t)id, "wrong input at %" PRIu64, id);
}

static void give_output(Recorder *recorder, uint64_t id, bool prints) {
    char line[32];
    size_t size = (size_t)snprintf(line, sizeof line, "%" PRIu64 "\n", id);
    recorder_note_output(recorder, 3 * id, STDOUT_FILENO, line, size);
    recorder_checkpoint(recorder, 3 * id);
    if (!prints) return;
    fputs(line, stdout);
    fflush(stdout);
    if (!recorder_is_replaying(recorder)) usleep(2000);
}

void sample_run(Recorder *recorder, SampleRun run) {
    describe_program(recorder);
    for (uint64_t id = 1; id <= run.objects; id++) {
        recorder_add_BIRTHS(recorder,
                            (BirthRow){3 * id, context_of(id), 1 + id % 2, id == run.wrong_object ? 800 : size_of(id),
                                       birth_shape(-1, false, true), clock_at(id), IN_PROGRAM, id % 2});
        if (id % 4 == 0) {
            recorder_add_LOCKS(recorder,
                               (LockRow){3 * id, id, LOCKING, lock_change(LOCK_ENTER, LOCK_UNLOCKED, LOCK_THIN), 0});
            recorder_add_LOCKS(recorder,
                               (LockRow){3 * id, id, LOCKING, lock_change(LOCK_EXIT, LOCK_THIN, LOCK_UNLOCKED), 0});
        }
        if (id % 1000 == 0) {
            take_input(recorder, id);
            give_output(recorder, id, run.prints);
        }
        if (id % SAMPLE_GC_PERIOD == 0) collect(recorder, id / SAMPLE_GC_PERIOD);
    }
    uint64_t collected = run.objects / SAMPLE_GC_PERIOD * SAMPLE_GC_PERIOD;
    for (uint64_t id = 1; id <= run.objects; id++) {
        if (id > collected || id % 7 == 0) add_fate(recorder, id, 0);
    }
}

bool sample_record(const char *path, uint64_t objects, Error *err) {
    Recorder *recorder = recorder_create(path, true, err);
    if (!recorder) return false;
    sample_run(recorder, (SampleRun){.objects = objects});
    return recorder_finish(recorder, SAMPLE_EXIT_STATUS, NULL, err);
}
