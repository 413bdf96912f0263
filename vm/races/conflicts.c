#include "vm/races/conflicts.h"

#include "support/printable.h"
#include "vm/probes/shared_access.h"
#include "vm/races/advice.h"
#include "vm/races/classes.h"
#include "vm/races/history.h"
#include "vm/scheduler/random.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>

enum { MAX_SHOWN_FRAMES = 64 };

// ---- Positions

typedef struct {
    NodeId call; // 0 below the outermost
    uint16_t bci;
} Position;

static Position position_of(const Access *access) { return (Position){access->call, access->bci}; }

static Position caller_of(const Races *races, Position position) {
    const HistoryNode *node = history_node(races, position.call);
    return (Position){node->parent, (uint16_t)node->caller_bci};
}

static bool is_hidden(const Races *races, Position position) {
    const Method *method = history_method(races, position.call);
    return method && method->is_hidden;
}

static Position in_program(const Races *races, Position position, bool may_be_hidden) {
    while (position.call &&
           (!history_node(races, position.call)->is_program || (!may_be_hidden && is_hidden(races, position))))
        position = caller_of(races, position);
    return position;
}

static uint64_t combine(uint64_t hash, uint64_t more) { return random_mix(random_mix(hash) + more); }

static uint64_t position_hash(const Races *races, Position position) {
    return combine((uint64_t)history_node(races, position.call)->method, position.bci);
}

// NULL for none.
static char *position_text(const Races *races, Position position) {
    if (!position.call) return NULL;
    const Method *method = history_method(races, position.call);
    return method ? thread_dump_place(method, position.bci) : text_copy("(a class that has been unloaded)");
}

// ---- Whose race it is

static bool is_programs_write(const Races *races, const Shadow *shadow, const Access *write) {
    const HistoryNode *call = history_node(races, write->call);
    if (call->is_program || (shadow->is_array && history_node(races, shadow->birth)->is_program)) return true;
    return call->is_direct && shadow->birth;
}

// The library's own races are benign by design. It is the program's race when the program changes an object of a class
// that makes no promise to threads. `field` is NULL for an element.
static bool is_programs(Races *races, const Conflict *conflict, const Field *field) {
    if (field && class_is_programs(field->owner)) return true;
    if (field && (field_is_static(field) || !class_races(races, field->owner)->is_unsynchronized)) return false;
    const bool is_changed = (conflict->first_writes && is_programs_write(races, conflict->shadow, &conflict->first)) ||
                            (conflict->second_writes && is_programs_write(races, conflict->shadow, &conflict->second));
    return is_changed && !(field && role_is_cache(field));
}

// ---- Describing

static RacePosition describe_position(const Races *races, const Access *access, bool writes) {
    const Position position = position_of(access), caller = in_program(races, position, true);
    const Method *method = history_method(races, position.call);
    const Method *calling = caller.call ? history_method(races, caller.call) : NULL;
    return (RacePosition){position_text(races, position), position_text(races, in_program(races, position, false)),
                          method ? access_key(method, position.bci, calling, caller.bci) : 0, writes};
}

static char *lock_text(const Vm *vm, const HistoryNode *lock) {
    const Class *cls = vm->classes[lock->class_id];
    OWNED_TEXT name = cls ? class_type_name(cls) : text_copy("Object");
    // Users know a lock, and not its synchronizer.
    if (cls && !class_is_programs(cls) && text_ends_with(name, "Sync")) name[strcspn(name, "$")] = '\0';
    OWNED_TEXT text = lock->kind == NODE_CLASS_LOCK ? text_format("%s.class", name)
                                                    : text_format("%s#%" PRIu64, name, lock->object_id);
    return text_printable(text);
}

static bool is_taken_earlier(const Races *races, const HistoryNode *lock) {
    for (const HistoryNode *outer = history_node(races, lock->parent); outer->kind != NODE_THREAD;
         outer = history_node(races, outer->parent)) {
        if (outer->object_id == lock->object_id) return true;
    }
    return false;
}

static RaceAccess describe_access(const Races *races, const Access *access) {
    RaceAccess shown = {.tick = access->time >> EPOCH_BITS};
    const HistoryNode *actor = history_node(races, access->actor);
    for (; actor->kind != NODE_THREAD; actor = history_node(races, actor->parent))
        if (!is_taken_earlier(races, actor)) string_list_take(&shown.locks, lock_text(races->vm, actor));
    shown.thread = text_printable(actor->name);
    shown.thread_id = actor->thread;
    for (Position at = position_of(access); at.call && arrlen(shown.stack) < MAX_SHOWN_FRAMES;
         at = caller_of(races, at))
        if (!is_hidden(races, at)) string_list_take(&shown.stack, position_text(races, at));
    return shown;
}

static char *variable_text(const Vm *vm, const Object *object, const Field *field) {
    OWNED_TEXT owner = class_type_name(field ? field->owner : object_class(vm, object));
    OWNED_TEXT text = field ? text_format("%s.%s", owner, field->name->text) : text_copy(owner);
    return text_printable(text);
}

static Position birth_of(const Races *races, const Shadow *shadow) {
    const Position birth = {shadow->birth, shadow->birth_bci}, own = in_program(races, birth, false);
    return own.call ? own : birth;
}

// The class of the library whose method the program called, or NULL.
static const Class *called_class(const Races *races, const Access *access) {
    const Method *called = NULL;
    for (Position at = position_of(access); at.call && !history_node(races, at.call)->is_program;
         at = caller_of(races, at))
        called = history_method(races, at.call);
    return called ? called->owner : NULL;
}

static Race describe_race(const Races *races, const Conflict *conflict, const Field *field) {
    const Vm *vm = races->vm;
    const Shadow *shadow = conflict->shadow;
    const bool is_static = field && field_is_static(field);
    Race race = {.variable = variable_text(vm, shadow->object, field),
                 .first = describe_access(races, &conflict->first),
                 .second = describe_access(races, &conflict->second),
                 .index = field ? -1 : (int32_t)conflict->index,
                 .object = is_static ? NULL : thread_dump_object(vm, shadow->object),
                 .allocated_at = is_static ? NULL : position_text(races, birth_of(races, shadow))};
    const Access *write = conflict->second_writes ? &conflict->second : &conflict->first;
    const bool is_librarys = field ? !class_is_programs(field->owner) : !history_node(races, shadow->birth)->is_program;
    race.fix = advice_for(&race, &(Circumstances){
                                     .field = field,
                                     .library_class = is_librarys ? called_class(races, write) : NULL,
                                     .first_writes = conflict->first_writes,
                                     .second_writes = conflict->second_writes,
                                     .is_update = conflict->first.is_update || conflict->second.is_update,
                                     .first_has_ended = !thread_by_id(vm, race.first.thread_id),
                                 });
    return race;
}

// ---- Listing

static uint64_t variable_hash(const Races *races, const Shadow *shadow, const Field *field) {
    const uint64_t hash = field ? combine(field->owner->name->hash, field->name->hash)
                                : object_class(races->vm, shadow->object)->name->hash;
    return field && class_is_programs(field->owner) ? hash
                                                    : combine(hash, position_hash(races, birth_of(races, shadow)));
}

static uint64_t access_hash(const Races *races, const Access *access) {
    const Position position = position_of(access);
    return combine(position_hash(races, position), position_hash(races, in_program(races, position, true)));
}

void conflict_note(Races *races, const Conflict *conflict) {
    const Shadow *shadow = conflict->shadow;
    const Field *field = shadow->is_array ? NULL : variables_of(races, shadow->object)->fields[conflict->index];
    if (!is_programs(races, conflict, field)) return;
    const uint64_t variable = variable_hash(races, shadow, field);
    if (hmgeti(races->listed, variable) < 0) {
        hmput(races->listed, variable, arrlen(races->list->races));
        const Race race = describe_race(races, conflict, field);
        arrput(races->list->races, race);
    }
    const ptrdiff_t index = hmget(races->listed, variable);
    Race *race = &races->list->races[index];
    race->count++;
    if (arrlen(race->pairs) == MAX_RACE_PAIRS) return;
    const uint64_t pair =
        combine(variable, access_hash(races, &conflict->first) + access_hash(races, &conflict->second));
    if (hmgeti(races->listed, pair) >= 0) return;
    hmput(races->listed, pair, index);
    arrput(race->pairs, ((RacePair){describe_position(races, &conflict->first, conflict->first_writes),
                                    describe_position(races, &conflict->second, conflict->second_writes)}));
}
