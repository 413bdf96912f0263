#include "vm/tracking/state.h"

// A sweep looks at every Life, so it waits for at least this many new contexts, and for one to each so many lives.
enum { FEWEST_NEW_CONTEXTS = 4096, LIVES_PER_NEW_CONTEXT = 32 };

void contexts_create(Contexts *contexts) { arrput(contexts->all, (Context){0}); }

void contexts_free(Contexts *contexts) {
    arrfree(contexts->all);
    arrfree(contexts->vacant);
    hmfree(contexts->firsts);
    hmfree(contexts->others);
}

static uint32_t take_slot(Contexts *contexts) {
    if (arrlen(contexts->vacant) > 0) return arrpop(contexts->vacant);
    uint32_t slot = (uint32_t)arraddnindex(contexts->all, 1);
    if (slot >> CONTEXT_BITS)
        fatal("the program has %u pairs of site and thread in use, which is the limit of a recording", slot);
    return slot;
}

// `sibling` is 0 for the first of its kind.
static uint32_t add_context(Tracker *tracker, ContextKey key, uint32_t sibling) {
    Contexts *contexts = &tracker->contexts;
    uint32_t slot = take_slot(contexts), id = ++contexts->last_id;
    if (id == UINT32_MAX) fatal("the program has had %u pairs of site and thread, which is the limit of a trace", id);
    contexts->all[slot] = (Context){.key = key, .id = id, .first = sibling ? sibling : slot};
    site_write(tracker, key.site);
    site_write(tracker, key.program_site);
    RECORDER_PUT(tracker->recorder, TABLE_CONTEXTS, datum_int(id), datum_int(key.site), datum_id(key.program_site),
                 datum_int(actor_thread(key.actor)), datum_id(key.class_id),
                 datum_text(phase_word(actor_phase(key.actor))), datum_id(contexts->all[sibling].id));
    if (key.own_site) {
        site_write(tracker, key.own_site);
        RECORDER_PUT(tracker->recorder, TABLE_CONTEXT_OWNERS, datum_int(id), datum_int(key.own_site));
    }
    return slot;
}

// Thousands of lines set off the same loading code. The new class alone is enough to tell which, and keeping the rest
// apart would make most of a program's contexts.
static bool keeps_program_site(const Vm *vm, ContextKey key) {
    if (actor_phase(key.actor) != IN_LOADING || key.site == key.program_site) return true;
    return key.class_id == vm->jdk.classes[CLASS_Class]->id;
}

static ContextKey without_thread(ContextKey key) {
    key.actor = actor_phase(key.actor);
    return key;
}

uint32_t context_find(Tracker *tracker, ContextKey key) {
    if (!keeps_program_site(tracker->vm, key)) key.program_site = 0;
    if (key.own_site == key.program_site || actor_phase(key.actor) == IN_LOADING) key.own_site = 0;
    Contexts *contexts = &tracker->contexts;
    ContextKey any_thread = without_thread(key);
    uint32_t first = hmget(contexts->firsts, any_thread);
    if (!first) {
        first = add_context(tracker, key, 0);
        hmput(contexts->firsts, any_thread, first);
    }
    if (contexts->all[first].key.actor == key.actor) return first;
    uint32_t slot = hmget(contexts->others, key);
    if (!slot) {
        slot = add_context(tracker, key, first);
        hmput(contexts->others, key, slot);
    }
    return slot;
}

// The first of its kind stands for the threads to come, so it outlasts its own.
static bool can_recur(const Tracker *tracker, uint32_t slot) {
    const Context *context = &tracker->contexts.all[slot];
    const ContextKey *key = &context->key;
    const uint32_t thread = actor_thread(key->actor);
    if (context->first != slot && thread != POOLED_THREAD && !tracker->threads[thread]) return false;
    if (key->class_id && !tracker->vm->classes[key->class_id]) return false;
    if (key->own_site && site_is_forgotten(&tracker->sites, key->own_site)) return false;
    return !site_is_forgotten(&tracker->sites, key->site) &&
           !(key->program_site && site_is_forgotten(&tracker->sites, key->program_site));
}

// Returns a flag for each slot.
static bool *mark_needed(const Tracker *tracker) {
    const Context *all = tracker->contexts.all;
    bool *needed = NEW_ARRAY(bool, arrlenu(all));
    for (uint32_t index = 1; index < tracker->life_count; index++) needed[tracker->shown.lives[index].context] = true;
    for (uint32_t slot = 1; slot < arrlenu(all); slot++) {
        if (all[slot].id && (needed[slot] || can_recur(tracker, slot))) needed[slot] = needed[all[slot].first] = true;
    }
    return needed;
}

// The caches may go on naming the slot, under a key that nothing asks for again.
static void vacate(Contexts *contexts, uint32_t slot) {
    Context *context = &contexts->all[slot];
    ContextKey any_thread = without_thread(context->key);
    if (context->first == slot) {
        (void)hmdel(contexts->firsts, any_thread);
    } else {
        (void)hmdel(contexts->others, context->key);
    }
    *context = (Context){0};
    arrput(contexts->vacant, slot);
}

void contexts_sweep(Tracker *tracker) {
    Contexts *contexts = &tracker->contexts;
    uint32_t count = (uint32_t)arrlenu(contexts->all), fresh = contexts->last_id - contexts->last_id_at_sweep;
    if (fresh < FEWEST_NEW_CONTEXTS || (uint64_t)fresh * LIVES_PER_NEW_CONTEXT < tracker->life_count + count) return;
    contexts->last_id_at_sweep = contexts->last_id;
    bool *needed = mark_needed(tracker);
    for (uint32_t slot = 1; slot < count; slot++) {
        if (needed[slot] || !contexts->all[slot].id) continue;
        recorder_retire(tracker->recorder, (Retirement){RETIRED_CONTEXT, contexts->all[slot].id});
        vacate(contexts, slot);
    }
    free(needed);
}
