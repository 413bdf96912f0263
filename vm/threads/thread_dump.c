#include "vm/threads/thread_dump.h"

#include "support/printable.h"
#include "support/text_stream.h"
#include "vm/model/thread_name.h"
#include "vm/runtime/strings.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/read_write_lock.h"

#include <inttypes.h>

enum { MAX_PRINTED_FRAMES = 1024, MAX_PRINTED_THREADS = 50 };

HeldMonitor *thread_held_monitors(const Thread *t) {
    HeldMonitor *held = NULL;
    for (uint32_t i = t->stack.lock_count; i-- > 0;) {
        const LockRecord *record = &t->stack.locks[i];
        if (!record->object || monitor_owner(t->vm, record->object) != t) continue;
        arrput(held, ((HeldMonitor){record->object, record->frame}));
    }
    return held;
}

StackWalk thread_dump_program_frame(const Thread *t) {
    StackWalk walk = stack_walk(t);
    while (walk.method && (walk.method->is_hidden || walk.method->owner->loader->is_privileged)) stack_walk_next(&walk);
    return walk;
}

char *thread_dump_name(const Thread *t) {
    OWNED_TEXT text = thread_name(t);
    return text_printable(text);
}

static char *source_position(const Method *method, uint32_t bci) {
    const ClassFile *file = method_file(method);
    if (method_is_native(method)) return text_copy("Native Method");
    if (!file->source_file) return text_copy("Unknown Source");
    int32_t line = method_info_line(file, method->info, bci);
    return line < 0 ? text_copy(file->source_file->text) : text_format("%s:%d", file->source_file->text, line);
}

char *thread_dump_place(const Method *method, uint32_t bci) {
    OWNED_TEXT owner = class_java_name(method->owner);
    OWNED_TEXT position = source_position(method, bci);
    OWNED_TEXT place = text_format("%s.%s(%s)", owner, method->name->text, position);
    return text_printable(place);
}

char *thread_dump_object(const Vm *vm, const Object *object) {
    const Class *cls = object_class(vm, object);
    OWNED_TEXT name = class_type_name(cls->is_mirror_class ? mirror_class(vm, object) : cls);
    OWNED_TEXT text = cls->is_mirror_class ? text_format("%s.class", name)
                      : vm->tracker        ? text_format("%s#%" PRIu64, name, tracker_object_id(vm, object))
                                           : text_format("%s@0x%zx", name, (size_t)heap_offset(&vm->layout, object));
    return text_printable(text);
}

static bool is_in_c(const ThreadScheduling *c) {
    return c->state == THREAD_OUTSIDE && c->wait_count == 1 && c->waits[0].kind == HOST_WAIT_C_THREAD;
}

static const char *activity(const Thread *t) {
    bool timed = thread_has_timeout(t);
    switch (thread_state(t)) {
    case THREAD_RUNNING: return "running";
    case THREAD_READY:
    case THREAD_STALLED: return "ready to run";
    case THREAD_SUSPENDED: return "suspended";
    case THREAD_ENTERING: return "blocked";
    case THREAD_WAITING: return timed ? "waiting, with a timeout" : "waiting";
    case THREAD_PARKED: return timed ? "parked, with a timeout" : "parked";
    case THREAD_SLEEPING: return timed ? "sleeping" : "sleeping for ever";
    case THREAD_OUTSIDE:
        return is_in_c(t->scheduling) ? "in native code" : "waiting for input, output or a child process";
    case THREAD_CLASS_INIT: return "waiting for a class";
    case THREAD_IDLE: return "idle";
    case THREAD_CARRYING: return "carrying a virtual thread";
    case THREAD_UNMOUNTED:
    case THREAD_ENDED: break;
    }
    return "ended";
}

static void print_thread(const char *lead, const Thread *t, FILE *out) {
    OWNED_TEXT name = thread_dump_name(t);
    fprintf(out, "%s \"%s\"", lead, name);
}

static void print_readers(const Thread *waiter, const Object *blocker, FILE *out) {
    const Thread *ahead = read_write_lock_ahead(waiter, blocker);
    if (ahead) print_thread(", behind", ahead, out);
    Thread **readers = read_write_lock_readers(waiter, blocker);
    for (size_t i = 0; i < arrlenu(readers); i++) print_thread(i ? "," : ", held for reading by", readers[i], out);
    arrfree(readers);
}

// "waits to lock X, held by Y". Returns false, printing nothing, if it waits for no object.
static bool print_obstacle(const Thread *t, const char *prefix, FILE *out) {
    static const char *const verbs[] = {
        [OBSTACLE_MONITOR] = "waits to lock",
        [OBSTACLE_NOTIFICATION] = "waits to be notified on",
        [OBSTACLE_PARK] = "is parked on",
        [OBSTACLE_CLASS] = "waits for the initialization of",
    };
    const Vm *vm = t->vm;
    Obstacle obstacle = deadlock_obstacle(t);
    if (!obstacle.object) return false;
    bool joins = obstacle.kind == OBSTACLE_NOTIFICATION &&
                 object_is_instance(vm, obstacle.object, vm->jdk.classes[CLASS_Thread]) &&
                 java_thread_of(vm, obstacle.object);
    OWNED_TEXT object =
        joins ? thread_dump_name(java_thread_of(vm, obstacle.object)) : thread_dump_object(vm, obstacle.object);
    if (joins) {
        fprintf(out, "%swaits for \"%s\" to end", prefix, object);
    } else {
        fprintf(out, "%s%s %s", prefix, verbs[obstacle.kind], object);
    }
    if (obstacle.owner) {
        print_thread(obstacle.kind == OBSTACLE_CLASS ? ", begun by" : ", held by", obstacle.owner, out);
    } else if (obstacle.kind == OBSTACLE_PARK) {
        print_readers(t, obstacle.object, out);
    }
    return true;
}

char *thread_dump_summary(const Thread *t) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    OWNED_TEXT name = thread_dump_name(t);
    fprintf(out, "\"%s\" ", name);
    if (!print_obstacle(t, "", out)) fprintf(out, "is %s", activity(t));
    return text_stream_close(&text);
}

static void dump_summary(const Thread *t, FILE *out) {
    OWNED_TEXT summary = thread_dump_summary(t);
    fprintf(out, "  %s\n", summary);
}

static const char *kind_of(const Thread *t) {
    if (t->is_virtual) return t->carrier ? ", virtual, on its carrier" : ", virtual";
    return t->is_daemon ? ", daemon" : "";
}

void thread_dump_stack(const Thread *t, FILE *out) {
    OWNED_TEXT name = thread_dump_name(t);
    fprintf(out, "\n\"%s\" (thread %" PRIu32 "%s): %s\n", name, t->id, kind_of(t), activity(t));
    HeldMonitor *held = thread_held_monitors(t);
    size_t next_held = 0, depth = 0;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        bool shown = !walk.method->is_hidden && depth++ < MAX_PRINTED_FRAMES;
        if (shown) {
            OWNED_TEXT place = thread_dump_place(walk.method, walk.bci);
            fprintf(out, "    at %s\n", place);
            if (depth == 1 && print_obstacle(t, "    - ", out)) fputc('\n', out);
        }
        // A lock that the VM took for an entry frame, which the walk skips, goes with the frame below.
        for (; walk.scope == 0 && next_held < arrlenu(held) && held[next_held].frame >= walk.frame; next_held++) {
            if (depth > MAX_PRINTED_FRAMES) continue;
            OWNED_TEXT object = thread_dump_object(t->vm, held[next_held].object);
            fprintf(out, "    - holds %s\n", object);
        }
    }
    if (depth > MAX_PRINTED_FRAMES) fprintf(out, "    ... %zu more frames\n", depth - MAX_PRINTED_FRAMES);
    arrfree(held);
}

void thread_dump_all(const Vm *vm, FILE *out) {
    for (size_t id = 1; id < arrlenu(vm->threads_by_id); id++) {
        if (vm->threads_by_id[id] && !vm->threads_by_id[id]->is_shelved) thread_dump_stack(vm->threads_by_id[id], out);
    }
}

static void dump_stacks(Thread *const *threads, FILE *out) {
    for (size_t i = 0; i < arrlenu(threads); i++) thread_dump_stack(threads[i], out);
}

void thread_dump_group(Thread *const *threads, FILE *out) {
    for (size_t i = 0; i < arrlenu(threads); i++) dump_summary(threads[i], out);
    dump_stacks(threads, out);
}

static bool is_among(Thread *const *threads, const Thread *t) {
    for (size_t i = 0; i < arrlenu(threads); i++) {
        if (threads[i] == t) return true;
    }
    return false;
}

bool thread_dump_concerns_program(const Thread *t) {
    const ThreadScheduling *c = t->scheduling;
    if (c->state == THREAD_ENDED || c->state == THREAD_IDLE) return false;
    return !t->is_daemon || thread_dump_program_frame(t).method;
}

void thread_dump_program(const Vm *vm, Thread *const *culprits, FILE *out) {
    Thread **others = NULL;
    size_t left_out = 0;
    for (size_t id = 1; id < arrlenu(vm->threads_by_id); id++) {
        Thread *t = vm->threads_by_id[id];
        if (!t || !thread_dump_concerns_program(t) || is_among(culprits, t)) continue;
        if (arrlenu(culprits) + arrlenu(others) < MAX_PRINTED_THREADS || thread_state(t) == THREAD_RUNNING) {
            arrput(others, t);
        } else {
            left_out++;
        }
    }
    thread_dump_group(culprits ? culprits : others, out);
    if (culprits) dump_stacks(others, out);
    if (left_out) fprintf(out, "\n... and %zu more threads\n", left_out);
    arrfree(others);
}
