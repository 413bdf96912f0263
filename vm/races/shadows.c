#include "vm/races/shadows.h"

#include "vm/races/classes.h"
#include "vm/races/history.h"

static size_t granule_count(const Races *races) {
    return (races->vm->layout.reserved_size >> races->shadows.granule_shift) + 1;
}

static uint32_t *address_slot(const Races *races, const Object *object) {
    const Shadows *shadows = &races->shadows;
    return &shadows->by_address[heap_offset(&races->vm->layout, object) >> shadows->granule_shift];
}

// No object is smaller than a granule.
void shadows_create(Races *races) {
    Shadows *shadows = &races->shadows;
    *shadows =
        (Shadows){.count = 1, .first_young = 1, .granule_shift = has_compact_headers(&races->vm->layout) ? 3 : 4};
    shadows->all = memory_reserve(granule_count(races) * sizeof(Shadow), "finding races");
    shadows->by_address = memory_reserve(granule_count(races) * sizeof(uint32_t), "finding races");
}

Shadow *shadow_new(Races *races, const Object *object) {
    Shadows *shadows = &races->shadows;
    ASSERT(shadows->all && shadows->count < UINT32_MAX, "%u objects have shadows", shadows->count);
    *address_slot(races, object) = shadows->count;
    Shadow *shadow = &shadows->all[shadows->count++];
    *shadow = (Shadow){.object = (Object *)object};
    return shadow;
}

static uint32_t run_count(const Shadow *shadow) { return (shadow->length + RUN_LENGTH - 1) / RUN_LENGTH; }

Shadow *shadow_fill(Races *races, const Object *object) {
    Shadow *shadow = shadow_of(races, object);
    shadow->is_array = class_is_array(object_class(races->vm, object));
    if (shadow->is_array) {
        shadow->length = (uint32_t)array_length(races->vm, object);
        shadow->runs = NEW_ARRAY(Run, run_count(shadow));
    } else {
        shadow->length = (uint32_t)arrlenu(variables_of(races, object)->fields);
        shadow->fields = NEW_ARRAY(Variable, shadow->length);
    }
    return shadow;
}

Variable *shadow_field_at(Races *races, const Object *object, uint32_t offset) {
    return &shadow_filled(races, object)->fields[variables_of(races, object)->ordinals[offset] - 1];
}

static void variables_clear(Variable *variables, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        Sharing *sharing = variables[i].sharing;
        if (!sharing) continue;
        release_clear(&sharing->release);
        arrfree(sharing->reads);
        free(sharing);
    }
}

// Only an element that has been split off is ever released to, so there are just the reads to copy.
void run_split(Run *run, uint32_t length) {
    const Sharing *sharing = run->whole.sharing;
    run->elements = memory_alloc(length * sizeof(Variable));
    for (Variable *element = run->elements; element < run->elements + length; element++) {
        *element = (Variable){run->whole.write, run->whole.read, NULL};
        for (ptrdiff_t i = 0; sharing && i < arrlen(sharing->reads); i++) {
            Sharing *own = variable_sharing(element);
            arrput(own->reads, sharing->reads[i]);
        }
    }
    variables_clear(&run->whole, 1);
    run->whole = (Variable){0};
}

void run_try_merge(Run *run, uint32_t length) {
    Variable *elements = run->elements;
    if (elements->sharing || memcmp(elements, elements + 1, (length - 1) * sizeof *elements) != 0) return;
    *run = (Run){.whole = *elements};
    free(elements);
}

static void shadow_free(Shadow *shadow) {
    if (shadow->monitor) release_clear(shadow->monitor);
    free(shadow->monitor);
    if (!shadow->fields) return;
    for (uint32_t i = 0; shadow->is_array && i < run_count(shadow); i++) {
        Run *run = &shadow->runs[i];
        variables_clear(&run->whole, 1);
        if (run->elements) variables_clear(run->elements, run_length(shadow, i * RUN_LENGTH));
        free(run->elements);
    }
    if (!shadow->is_array) variables_clear(shadow->fields, shadow->length);
    free(shadow->fields);
}

void shadows_free(Races *races) {
    Shadows *shadows = &races->shadows;
    for (uint32_t i = 1; i < shadows->count; i++) shadow_free(&shadows->all[i]);
    memory_unreserve(shadows->all, granule_count(races) * sizeof(Shadow));
    memory_unreserve(shadows->by_address, granule_count(races) * sizeof(uint32_t));
}

// One object may move to where another was, so all are taken out before any is put back.
void shadows_visit(Races *races, bool all, RootVisitor *visitor) {
    Shadows *shadows = &races->shadows;
    const uint32_t first = all ? 1 : shadows->first_young;
    uint32_t kept = first;
    for (Shadow *shadow = shadows->all + first; shadow < shadows->all + shadows->count; shadow++) {
        *address_slot(races, shadow->object) = 0;
        visitor->visit(visitor, &shadow->object);
        if (shadow->object) {
            shadows->all[kept++] = *shadow;
        } else {
            shadow_free(shadow);
        }
    }
    shadows->count = shadows->first_young = kept;
    for (uint32_t i = kept; i-- > first;) {
        *address_slot(races, shadows->all[i].object) = i;
        if ((const uint8_t *)shadows->all[i].object < races->vm->layout.old_start) shadows->first_young = i;
    }
}

static void mark_access(History *history, const Access *access) {
    history_mark(history, access->call);
    history_mark(history, access->actor);
}

static uint32_t mark_variables(History *history, const Variable *variables, uint32_t count) {
    for (const Variable *variable = variables; variable < variables + count; variable++) {
        mark_access(history, &variable->write);
        mark_access(history, &variable->read);
        for (ptrdiff_t i = 0; variable->sharing && i < arrlen(variable->sharing->reads); i++)
            mark_access(history, &variable->sharing->reads[i]);
    }
    return count;
}

uint64_t shadows_mark_history(Races *races) {
    History *history = &races->history;
    const Shadows *shadows = &races->shadows;
    uint64_t count = shadows->count;
    for (const Shadow *shadow = shadows->all + 1; shadow < shadows->all + shadows->count; shadow++) {
        history_mark(history, shadow->birth);
        if (!shadow->is_array) count += mark_variables(history, shadow->fields, shadow->length);
        for (uint32_t i = 0; shadow->is_array && i < run_count(shadow); i++) {
            const Run *run = &shadow->runs[i];
            count += run->elements ? mark_variables(history, run->elements, run_length(shadow, i * RUN_LENGTH))
                                   : mark_variables(history, &run->whole, 1);
        }
    }
    return count;
}
