#include "vm/tracking/state.h"

void contexts_create(Contexts *contexts) { arrput(contexts->all, (Context){0}); }

void contexts_free(Contexts *contexts) {
    arrfree(contexts->all);
    hmfree(contexts->firsts);
    hmfree(contexts->others);
}

// `sibling` is 0 for the first of its kind.
static uint32_t add_context(Tracker *tracker, ContextKey key, uint32_t sibling) {
    Contexts *contexts = &tracker->contexts;
    uint32_t id = (uint32_t)arrlenu(contexts->all);
    if (id >> CONTEXT_BITS) fatal("the program has %u pairs of site and thread, which is the limit of a trace", id);
    arrput(contexts->all, ((Context){key, sibling ? sibling : id}));
    site_write(tracker, key.site);
    site_write(tracker, key.program_site);
    RECORDER_PUT(tracker->recorder, TABLE_CONTEXTS, datum_int(id), datum_int(key.site), datum_id(key.program_site),
                 datum_int(actor_thread(key.actor)), datum_id(key.class_id),
                 datum_text(phase_word(actor_phase(key.actor))), datum_id(sibling));
    return id;
}

// Thousands of lines set off the same loading code. The new class alone is enough to tell which, and keeping the rest
// apart would make most of a program's contexts.
static bool keeps_program_site(const Vm *vm, ContextKey key) {
    if (actor_phase(key.actor) != IN_LOADING || key.site == key.program_site) return true;
    return key.class_id == vm->jdk.classes[CLASS_Class]->id;
}

uint32_t context_find(Tracker *tracker, ContextKey key) {
    if (!keeps_program_site(tracker->vm, key)) key.program_site = 0;
    Contexts *contexts = &tracker->contexts;
    ContextKey any_thread = key;
    any_thread.actor = actor_phase(key.actor);
    uint32_t first = hmget(contexts->firsts, any_thread);
    if (!first) {
        first = add_context(tracker, key, 0);
        hmput(contexts->firsts, any_thread, first);
    }
    if (contexts->all[first].key.actor == key.actor) return first;
    uint32_t id = hmget(contexts->others, key);
    if (!id) {
        id = add_context(tracker, key, first);
        hmput(contexts->others, key, id);
    }
    return id;
}
