#include "vm/inspect/inspect.h"

#include "recorder/recorder.h"
#include "support/fatal.h"
#include "support/printable.h"
#include "vm/classfile/bytecode.h"
#include "vm/heap/dump.h"
#include "vm/heap/statistics.h"
#include "vm/host/host.h"
#include "vm/inspect/frame_view.h"
#include "vm/inspect/snapshot/snapshot.h"
#include "vm/interpreter/retranslation.h"
#include "vm/model/invariants.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/thread_dump.h"
#include "vm/tracking/tracking.h"

#include <inttypes.h>
#include <string.h>

enum { EXIT_NEVER_STOPPED = 1, INSTRUCTION_WIDTH = 28 };

struct Inspector {
    const StopRequest *request;
    bool is_near; // the stop, or past it: from then on every bytecode is watched

    // Steps follow the thread that stopped, and pass over the loading and linking that its bytecodes cause.
    uint32_t thread_id; // 0 until the stop
    uint32_t linking_depth;
    uint64_t steps_left;
    char *instruction; // that is executing, and is printed once its effect shows
    int64_t shown_method;

    uint8_t *tails[2]; // growable arrays: the last bytes of stdout and stderr, in which the text may have begun
    bool has_printed;

    RunOutline outline; // for PLACE_FULLEST
    bool has_snapshot;
    int status;
};

void inspect_free(Vm *vm) {
    if (!vm->inspector) return;
    free(vm->inspector->instruction);
    for (size_t i = 0; i < COUNT_OF(vm->inspector->tails); i++) arrfree(vm->inspector->tails[i]);
    free(vm->inspector);
    vm->inspector = NULL;
}

// How far the run has come, in the unit of a numbered stop.
static uint64_t progress(const Vm *vm, PlaceKind kind) {
    if (kind == PLACE_TICK) return clock_ticks(vm);
    if (kind == PLACE_OBJECT) return tracker_object_count(vm);
    return heap_collection_count(vm);
}

static bool method_is_named(const Method *method, const char *wanted) {
    const char *dot = strrchr(wanted, '.');
    if (!dot || strcmp(dot + 1, method->name->text) != 0) return false;
    OWNED_TEXT owner = class_java_name(method->owner);
    return strlen(owner) == (size_t)(dot - wanted) && strncmp(owner, wanted, strlen(owner)) == 0;
}

// Code that counts its warmth for escape analysis cannot be translated again, so it is watched from the start.
static bool wants_bytecodes(const Vm *vm, const Method *method) {
    const Place *place = &vm->inspector->request->place;
    return vm->inspector->is_near || vm->options->flags.DoEscapeAnalysis ||
           (place->kind == PLACE_METHOD && method_is_named(method, place->text));
}

static void come_near(Vm *vm) {
    if (vm->inspector->is_near) return;
    vm->inspector->is_near = true;
    methods_rewatch(vm);
}

static void at_alarm(Thread *t) { come_near(t->vm); }

void inspect_at_collection(Vm *vm) {
    const Place *place = &vm->inspector->request->place;
    if (place->kind == PLACE_GC && progress(vm, PLACE_GC) >= place->number) come_near(vm);
}

void inspect_output(Vm *vm, int32_t stream, const uint8_t *bytes, size_t size) {
    Inspector *inspector = vm->inspector;
    const StopRequest *request = inspector->request;
    if (request->place.kind != PLACE_OUTPUT || inspector->has_printed || size == 0) return;
    const size_t length = strlen(request->place.text);
    uint8_t **tail = &inspector->tails[stream != 1];
    memcpy(arraddnptr(*tail, size), bytes, size);
    inspector->has_printed = memmem(*tail, arrlenu(*tail), request->place.text, length) != NULL;
    const size_t stale = arrlenu(*tail) > length ? arrlenu(*tail) - length : 0;
    arrdeln(*tail, 0, stale);
    if (inspector->has_printed) come_near(vm);
}

static bool is_at_stop(const Thread *t, const StopRequest *request) {
    if (request->place.kind == PLACE_OUTPUT) return t->vm->inspector->has_printed;
    if (request->place.kind != PLACE_METHOD) return progress(t->vm, request->place.kind) >= request->place.number;
    return frame_point(t->stack.frame)->bci == 0 && method_is_named(stack_walk(t).method, request->place.text);
}

// As the user wrote it. The caller frees it.
static char *stop_spelling(const StopRequest *request) {
    static const char *const words[] = {[PLACE_TICK] = "tick", [PLACE_GC] = "gc", [PLACE_OBJECT] = "object"};
    if (request->place.kind == PLACE_FULLEST) return text_copy("end");
    if (request->place.kind == PLACE_METHOD) return text_format("method:%s", request->place.text);
    if (request->place.kind == PLACE_OUTPUT) return text_format("output:%s", request->place.text);
    return text_format("%s:%" PRIu64, words[request->place.kind], request->place.number);
}

static void print_occupancy(const Vm *vm, FILE *out) {
    Occupancy now = heap_occupancy(vm);
    const struct {
        const char *name;
        SpaceUse use;
    } spaces[] = {{"eden", now.eden},           {"s0", now.s0},        {"s1", now.s1}, {"old", now.old},
                  {"metaspace", now.metaspace}, {"direct", now.direct}};
    fprintf(out, "\nOccupancy, in bytes:\n  %-10s %14s %14s\n", "space", "used", "capacity");
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        fprintf(out, "  %-10s %14" PRIu64 " %14" PRIu64 "\n", spaces[i].name, spaces[i].use.used,
                spaces[i].use.capacity);
    }
}

static void dump_heap(Vm *vm, const StopRequest *request) {
    if (!request->heap_dump) return;
    uint64_t size = heap_dump(vm, request->heap_dump);
    fprintf(stderr, "\ntenure: heap dump: %" PRIu64 " bytes in %s\n", size, request->heap_dump_path);
}

static void take_snapshot(Vm *vm, const char *place) {
    Inspector *inspector = vm->inspector;
    const StopRequest *request = inspector->request;
    if (!request->snapshot) return;
    STILL_REGION(vm);
    inspector->has_snapshot = true;
    uint64_t objects;
    Error err;
    if (!snapshot_write(vm, request->snapshot, place, &objects, &err)) {
        OWNED_TEXT message = text_printable(err.message);
        fprintf(stderr, "tenure: %s\n", message);
        inspector->status = EXIT_TENURE_FAILURE;
        return;
    }
    fprintf(stderr, "tenure: snapshot of %" PRIu64 " objects at %s, tick %" PRIu64 "\n", objects, place,
            clock_ticks(vm));
}

static void show_stop(Thread *t, const StopRequest *request) {
    OWNED_TEXT stop = stop_spelling(request);
    OWNED_TEXT name = thread_dump_name(t);
    fprintf(stderr, "tenure: stopped at %s in thread \"%s\", at tick %" PRIu64 "\n", stop, name, clock_ticks(t->vm));
    thread_dump_all(t->vm, stderr);
    print_occupancy(t->vm, stderr);
    frame_print(t, stderr);
    dump_heap(t->vm, request);
    take_snapshot(t->vm, stop);
}

static void finish_step(const Thread *t, Inspector *inspector) {
    fprintf(stderr, "  %-*s  ", INSTRUCTION_WIDTH, inspector->instruction);
    frame_print_values(t, stderr);
    fputc('\n', stderr);
    inspector->steps_left--;
}

static void begin_step(const Thread *t, Inspector *inspector) {
    StackWalk top = stack_walk(t);
    if (method_id(top.method) != inspector->shown_method) {
        OWNED_TEXT place = thread_dump_place(top.method, top.bci);
        fprintf(stderr, "%sIn %s:\n", inspector->shown_method ? "" : "\n", place);
        inspector->shown_method = method_id(top.method);
    }
    free(inspector->instruction);
    inspector->instruction = frame_instruction(t);
}

// Not vm_exit: the tracker's last events would not be those of the recording.
static void end_replay(Thread *t) {
    host_stop_replay(t->vm->host);
    scheduler_stop(t, t->vm->inspector->status);
}

// It does not return once all that was asked for is printed.
static void before_bytecode(Thread *t) {
    STILL_REGION(t->vm);
    Inspector *inspector = t->vm->inspector;
    if (inspector->thread_id == 0) {
        if (LIKELY(!is_at_stop(t, inspector->request))) return;
        show_stop(t, inspector->request);
        inspector->thread_id = t->id;
        inspector->linking_depth = t->linking_depth;
        inspector->steps_left = inspector->request->steps;
    } else if (t->id == inspector->thread_id && t->linking_depth <= inspector->linking_depth) {
        finish_step(t, inspector);
    } else {
        return;
    }
    if (inspector->steps_left == 0) end_replay(t);
    come_near(t->vm);
    begin_step(t, inspector);
}

// ---- A snapshot with no place

static void stop_for_snapshot(Thread *t, const char *place) {
    take_snapshot(t->vm, place);
    end_replay(t);
}

// A server's `main` may return long before the program ends.
static bool is_last_of_program(const Thread *t) {
    for (ptrdiff_t i = 0; i < arrlen(t->vm->threads); i++)
        if (t->vm->threads[i] != t && !t->vm->threads[i]->is_daemon) return false;
    return true;
}

static bool is_named_main(const Vm *vm, const Method *method) {
    (void)vm;
    return method_is_static(method) && strcmp(method->name->text, "main") == 0;
}

// Before it returns, `main` still has its locals.
static void before_bytecode_of_main(Thread *t) {
    StackWalk walk = stack_walk(t);
    if (walk.method->info->code[walk.bci] != OP_return) return;
    stack_walk_next(&walk);
    if (!walk.method) inspect_at_moment(t->vm, CENSUS_END_OF_MAIN);
}

void inspect_at_moment(Vm *vm, CensusMoment moment) {
    const Inspector *inspector = vm->inspector;
    Thread *t = vm->current_thread;
    if (inspector->request->place.kind != PLACE_FULLEST || inspector->has_snapshot) return;
    if (moment == CENSUS_OUT_OF_MEMORY) stop_for_snapshot(t, "out_of_memory");
    if (inspector->outline.runs_out_of_memory) return;
    if (moment == CENSUS_SHUTDOWN || (moment == CENSUS_END_OF_MAIN && is_last_of_program(t)))
        stop_for_snapshot(t, "end");
    if (inspector->outline.is_cut && clock_ticks(vm) >= inspector->outline.ticks) stop_for_snapshot(t, "cut");
}

void inspect_create(Vm *vm) {
    if (vm->options->stop.place.kind == PLACE_NONE) return;
    vm->inspector = NEW(Inspector);
    vm->inspector->request = &vm->options->stop;
    vm->probes.before_bytecode = before_bytecode;
    vm->probes.wants_bytecodes = wants_bytecodes;
    vm->probes.at_alarm = at_alarm;
    const Place *place = &vm->options->stop.place;
    if (place->kind == PLACE_TICK || place->kind == PLACE_OBJECT) {
        const uint64_t tick =
            place->kind == PLACE_TICK ? place->number : recorder_birth_tick(vm->recorder, place->number);
        vm->inspector->is_near = tick == 0;
        scheduler_set_alarm(vm, tick);
    }
    if (place->kind != PLACE_FULLEST) return;
    vm->inspector->outline = snapshot_file_outline(vm->options->stop.snapshot);
    vm->probes.before_bytecode = before_bytecode_of_main;
    vm->probes.wants_bytecodes = is_named_main;
}

int inspect_at_exit(Thread *t) {
    const Inspector *inspector = t->vm->inspector;
    const StopRequest *request = inspector->request;
    if (inspector->thread_id != 0) {
        fprintf(stderr, "  %s\ntenure: the thread executed nothing more\n", inspector->instruction);
        return inspector->status;
    }
    if (request->place.kind == PLACE_FULLEST || inspector->has_printed) {
        OWNED_TEXT place = stop_spelling(request);
        if (inspector->has_printed) fprintf(stderr, "tenure: the run ended right after %s\n", place);
        dump_heap(t->vm, request);
        take_snapshot(t->vm, place);
        return inspector->status;
    }
    OWNED_TEXT stop = stop_spelling(request);
    fprintf(stderr, "tenure: the run ended without reaching %s; ", stop);
    if (request->place.kind == PLACE_METHOD) {
        fputs("name a method that has bytecode and is called, as in a.b.Outer$Inner.run\n", stderr);
    } else if (request->place.kind == PLACE_OUTPUT) {
        fputs("give a text that the program prints on stdout or stderr\n", stderr);
    } else {
        fprintf(stderr, "it got as far as %" PRIu64 "\n", progress(t->vm, request->place.kind));
    }
    dump_heap(t->vm, request);
    if (request->snapshot)
        fputs("tenure: no snapshot was written; without --stop-at, it is taken at the end\n", stderr);
    return EXIT_NEVER_STOPPED;
}
