#include "vm/races/finals.h"

#include "vm/model/graph.h"

void finals_set(Races *races, const ThreadRaces *own, const Object *object) {
    Shadow *shadow = shadow_of(races, object);
    shadow->builder = own->id;
    shadow->is_unfinished = true;
}

void finals_freeze(Races *races, const ThreadRaces *own, const Object *object) {
    Shadow *shadow = shadow_find(races, object);
    if (!shadow || !shadow->is_unfinished || shadow->builder != own->id) return;
    shadow->is_unfinished = false;
    shadow->frozen = races_next_epoch(races);
}

// The library's own objects, such as classes and threads, have no birth, and lead to all the heap.
static void seal_reachable(const Races *races, const Shadow *holder, Object *first) {
    Object **pending = NULL;
    arrput(pending, first);
    while (arrlen(pending) > 0) {
        const Object *object = arrpop(pending);
        Shadow *shadow = object ? shadow_find(races, object) : NULL;
        if (!shadow || !shadow->birth || shadow == holder || shadow->sealed >= holder->frozen) continue;
        shadow->sealed = holder->frozen;
        for (SlotWalk walk = slot_walk(races->vm, object); slot_walk_next(&walk);) {
            if (walk.slot != referent_slot(races->vm, object))
                arrput(pending, reference_load(&races->vm->layout, walk.slot));
        }
    }
    arrfree(pending);
}

bool finals_read(Races *races, const ThreadRaces *own, const Object *object, const Field *field) {
    const Shadow *shadow = shadow_find(races, object);
    if (!shadow || !shadow->builder || shadow->builder == own->id) return true;
    if (shadow->is_unfinished) return false;
    if (clock_knows(&own->known, shadow->builder, shadow->frozen)) return true;
    if (own->start_time >= shadow->born && own->start_time < shadow->frozen && own->starter == shadow->builder)
        return false;
    if (field->type == TYPE_REFERENCE) seal_reachable(races, shadow, object_load_ref(races->vm, object, field->offset));
    return true;
}
