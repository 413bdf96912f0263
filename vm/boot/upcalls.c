#include "vm/boot/upcalls.h"

#include "recorder/recorder.h"
#include "vm/compiler/compiler.h"
#include "vm/debugger/engine/hooks.h"
#include "vm/escape/escape.h"
#include "vm/heap/statistics.h"
#include "vm/heap/walk.h"
#include "vm/host/foreign/c_code.h"
#include "vm/inspect/inspect.h"
#include "vm/instrument/transform.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/retranslation.h"
#include "vm/model/invariants.h"
#include "vm/natives/making.h"
#include "vm/natives/reflect/members.h"
#include "vm/optimizer/forecast.h"
#include "vm/races/races.h"
#include "vm/runtime/define.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/loaders.h"
#include "vm/threads/contention.h"
#include "vm/threads/hang.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"
#include "vm/threads/virtual/continuation.h"

const TrackerUpcalls tracker_upcalls = {.walk_roots = heap_walk_roots,
                                        .walk_foreign_roots = foreign_walk_roots,
                                        .occupancy = heap_occupancy,
                                        .lock_hold = contention_lock_hold,
                                        .at_moment = inspect_at_moment,
                                        .at_collection = inspect_at_collection};

static void thread_started(Thread *t) {
    java_thread_state_create(t);
    if (!t->is_virtual) heap_thread_start(t);
}

static void thread_ended(Thread *t) {
    heap_thread_end(t);
    foreign_thread_end(t);
}

static void thread_freed(Thread *t) {
    foreign_thread_free(t);
    races_thread_free(t);
    free(t->java);
    free(t->exploring);
    free(t->debugger);
}

static void time_passed(Thread *t) {
    monitors_note_time(t);
    if (t->vm->options->flags.RetranslateOften) retranslate_for_testing(t);
}

static void note_state(const Thread *t) {
    const Vm *vm = t->vm;
    recorder_note_state(vm->recorder, (CheckpointRow){clock_ticks(vm), t->id, heap_collection_count(vm),
                                                      (uint64_t)heap_usage(vm).used});
}

static void checkpoint(Thread *t) {
    Vm *vm = t->vm;
    if (!vm->recorder) return;
    if (vm->inspector) inspect_at_moment(vm, CENSUS_RUNNING);
    if (recorder_wants_state(vm->recorder, clock_ticks(vm))) note_state(t);
    recorder_checkpoint(vm->recorder, clock_ticks(vm));
    if (vm->tracker) track_quantum(t);
    if (vm->debugger) debugger_at_checkpoint(t);
}

static void last_checkpoint(const Thread *t) {
    if (recorder_is_light(t->vm->recorder)) note_state(t);
    recorder_checkpoint(t->vm->recorder, clock_ticks(t->vm));
}

static int exiting(Thread *t, int status) {
    STILL_REGION(t->vm);
    if (t->vm->debugger) debugger_at_exit(t, status);
    if (t->vm->host) host_c_finish(t->vm->host);
    if (t->vm->inspector) status = inspect_at_exit(t);
    heap_at_exit(t);
    hang_check_exit(t->vm);
    if (t->vm->recorder) last_checkpoint(t);
    if (t->vm->tracker) tracker_finish(t);
    escape_judge_all(t->vm); // last, since the recorder's thread has the totals to write meanwhile
    if (t->vm->tracker) forecast_removals(t->vm);
    return status;
}

const SchedulerUpcalls scheduler_upcalls = {
    .thread_started = thread_started,
    .thread_ended = thread_ended,
    .thread_freed = thread_freed,
    .checkpoint = checkpoint,
    .running = hang_check_running,
    .idle = hang_check_idle,
    .limit_wait = hang_limit_wait,
    .all_blocked = hang_check_blocked,
    .time_passed = time_passed,
    .exiting = exiting,
    .admit_c_threads = foreign_admit_threads,
};

const HeapUpcalls heap_upcalls = {
    .throw_out_of_memory = throw_out_of_memory,
    .before_unloading = escape_judge_unloadable,
    .free_class = class_free,
    .free_loader = loader_free,
    .visit_monitors = monitor_visit_weak_roots,
    .displaced_mark = monitor_displaced_mark,
    .bias_survives = monitor_bias_survives,
    .visit_shelved_threads = continuations_visit_weak,
    .end_dead_threads = continuations_end_dead,
    .walk_foreign_roots = foreign_walk_roots,
    .visit_foreign_weak_roots = foreign_visit_weak_roots,
};

const ForeignUpcalls foreign_upcalls = {reflect_field_new, reflect_executable_new, direct_buffer_new};

static void free_code(Vm *vm, Code *code) {
    if (code) compiler_forget_code(vm, code);
    code_free(code);
}

const RuntimeUpcalls runtime_upcalls = {
    .translate = method_translate,
    .run = interpreter_run,
    .free_code = free_code,
    .at_first_override = compiler_forget_method,
    .enter_monitor = monitor_enter_pinned,
    .exit_monitor = monitor_exit,
    .identity_hash = object_identity_hash,
    .transform = transform_on_loading,
};
