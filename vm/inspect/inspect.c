#include "vm/inspect/inspect.h"

#include "support/fatal.h"
#include "vm/heap/dump.h"
#include "vm/heap/statistics.h"
#include "vm/inspect/frame_view.h"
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

    // Steps follow the thread that stopped, and pass over the loading and linking that its bytecodes cause.
    uint32_t thread_id; // 0 until the stop
    uint32_t linking_depth;
    uint64_t steps_left;
    char *instruction; // that is executing, and is printed once its effect shows
    int64_t shown_method;
};

void inspect_free(Vm *vm) {
    if (vm->inspector) free(vm->inspector->instruction);
    free(vm->inspector);
    vm->inspector = NULL;
}

// How far the run has come, in the unit of a numbered stop.
static uint64_t progress(const Vm *vm, StopKind kind) {
    if (kind == STOP_AT_TICK) return clock_ticks(vm);
    if (kind == STOP_AT_OBJECT) return tracker_object_count(vm);
    return heap_collector_statistics(vm, COLLECTOR_YOUNG)->count + heap_collector_statistics(vm, COLLECTOR_FULL)->count;
}

static bool method_is_named(const Method *method, const char *wanted) {
    const char *dot = strrchr(wanted, '.');
    if (!dot || strcmp(dot + 1, method->name->text) != 0) return false;
    OWNED_TEXT owner = class_java_name(method->owner);
    return strlen(owner) == (size_t)(dot - wanted) && strncmp(owner, wanted, strlen(owner)) == 0;
}

static bool is_at_stop(const Thread *t, const StopRequest *request) {
    if (request->kind != STOP_AT_METHOD) return progress(t->vm, request->kind) >= request->number;
    return frame_point(t->stack.frame)->bci == 0 && method_is_named(stack_walk(t).method, request->method);
}

// As the user wrote it. The caller frees it.
static char *stop_spelling(const StopRequest *request) {
    static const char *const words[] = {[STOP_AT_TICK] = "tick", [STOP_AT_GC] = "gc", [STOP_AT_OBJECT] = "object"};
    if (request->kind == STOP_AT_METHOD) return text_format("method:%s", request->method);
    return text_format("%s:%" PRIu64, words[request->kind], request->number);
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

static void show_stop(Thread *t, const StopRequest *request) {
    OWNED_TEXT stop = stop_spelling(request);
    OWNED_TEXT name = thread_dump_name(t);
    fprintf(stderr, "tenure: stopped at %s in thread \"%s\", at tick %" PRIu64 "\n", stop, name, clock_ticks(t->vm));
    thread_dump_all(t->vm, stderr);
    print_occupancy(t->vm, stderr);
    frame_print(t, stderr);
    dump_heap(t->vm, request);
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
    // Not vm_exit: the tracker's last events would not be those of the recording.
    if (inspector->steps_left == 0) scheduler_stop(t, 0);
    begin_step(t, inspector);
}

void inspect_create(Vm *vm) {
    if (vm->options->stop.kind == STOP_NEVER) return;
    vm->inspector = NEW(Inspector);
    vm->inspector->request = &vm->options->stop;
    vm->probes.before_bytecode = before_bytecode;
}

int inspect_at_exit(Thread *t) {
    const Inspector *inspector = t->vm->inspector;
    const StopRequest *request = inspector->request;
    if (inspector->thread_id != 0) {
        fprintf(stderr, "  %s\ntenure: the thread executed nothing more\n", inspector->instruction);
        return 0;
    }
    OWNED_TEXT stop = stop_spelling(request);
    fprintf(stderr, "tenure: the run ended without reaching %s; ", stop);
    if (request->kind == STOP_AT_METHOD) {
        fputs("name a method that has bytecode and is called, as in a.b.Outer$Inner.run\n", stderr);
    } else {
        fprintf(stderr, "it got as far as %" PRIu64 "\n", progress(t->vm, request->kind));
    }
    dump_heap(t->vm, request);
    return EXIT_NEVER_STOPPED;
}
