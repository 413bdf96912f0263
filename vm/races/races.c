#include "vm/races/races.h"

#include "vm/races/accesses.h"
#include "vm/races/classes.h"
#include "vm/races/history.h"
#include "vm/races/ordering.h"
#include "vm/races/shadows.h"

static void at_allocation(Thread *t, const Object *object) {
    Races *races = t->vm->races;
    const Frame *frame = noted_frame(t->stack.frame);
    if (!frame || ordering_scrutiny(t) == SCRUTINY_NONE) return;
    Shadow *shadow = shadow_new(races, object);
    shadow->born = races_now(races);
    shadow->birth = history_call(races, frame);
    shadow->birth_bci = frame_point(frame)->bci;
}

static void visit_weak_roots(Vm *vm, bool all, RootVisitor *visitor) {
    Races *races = vm->races;
    races->collection_time = races_next_epoch(races);
    shadows_visit(races, all, visitor);
    if (all) classes_forget_unloaded(races);
}

void races_create(Vm *vm) {
    if (!vm->options->races) return;
    ASSERT(vm->tracker && !vm->interpreter, "races are found with a tracker, and in code that is translated for it");
    Races *races = vm->races = NEW(Races);
    *races = (Races){.vm = vm, .epoch_start = 1, .joins = NEW(JoinCache), .list = vm->options->races};
    shadows_create(races);
    history_create(&races->history);
    ordering_listen(&vm->probes);
    accesses_listen(&vm->probes);
    vm->probes.at_allocation = at_allocation;
    vm->probes.visit_weak_roots = visit_weak_roots;
}

void races_thread_free(Thread *t) {
    if (t->races) ordering_thread_free(t->races);
}

void races_free(Vm *vm) {
    Races *races = vm->races;
    if (!races) return;
    shadows_free(races);
    history_free(&races->history);
    classes_free(races);
    release_clear(&races->ended);
    release_clear(&races->in_c);
    for (ptrdiff_t i = 0; i < hmlen(races->native_atomics); i++) release_clear(&races->native_atomics[i].value);
    hmfree(races->native_atomics);
    hmfree(races->listed);
    join_cache_clear(races->joins);
    free(races->joins);
    free(races);
}
