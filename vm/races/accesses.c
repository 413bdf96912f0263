#include "vm/races/accesses.h"

#include "vm/classfile/opcodes.h"
#include "vm/races/classes.h"
#include "vm/races/conflicts.h"
#include "vm/races/finals.h"
#include "vm/races/history.h"
#include "vm/races/ordering.h"
#include "vm/runtime/resolve.h"

#include <sys/param.h>

#define INLINE static inline __attribute__((always_inline))

// Of the reads that are not ordered among themselves, a variable keeps this many besides the latest.
enum { MAX_KEPT_READS = 32 };
// In an array this long, a loop's accesses to one run all get the time of the first, so that the run can merge again.
enum { LONG_ARRAY = 1024 };

// An access in progress.
typedef struct {
    Races *races;
    Thread *t;
    const Frame *frame;
    MemoryOrder order;
    bool writes;
    Shadow *shadow;
    uint32_t index; // of the field or element
} Deed;

// ---- Checking

INLINE Access access_now(const Deed *deed) {
    return (Access){.time = races_now(deed->races),
                    .is_atomic = deed->order != ORDER_PLAIN,
                    .bci = frame_point(deed->frame)->bci,
                    .call = history_call(deed->races, deed->frame),
                    .actor = history_actor(deed->races, deed->t)};
}

INLINE bool is_ordered(const Deed *deed, const Access *earlier) {
    const ThreadRaces *own = deed->t->races;
    if (!earlier->time || earlier->actor == own->actor) return true;
    const uint32_t thread = history_node(deed->races, earlier->actor)->thread;
    return thread == own->id || clock_knows(&own->known, thread, earlier->time);
}

// Returns whether the two race.
INLINE bool check(const Deed *deed, const Access *now, const Access *earlier, bool earlier_writes) {
    if (LIKELY(is_ordered(deed, earlier)) || (now->is_atomic && earlier->is_atomic)) return false;
    if (!deed->writes && finals_cover(deed->shadow, earlier)) return false;
    conflict_note(deed->races, &(Conflict){deed->shadow, deed->index, *earlier, *now, earlier_writes, deed->writes});
    return true;
}

static void keep_read(const Deed *deed, Variable *variable) {
    Sharing *sharing = variable_sharing(variable);
    const Access *read = &variable->read;
    if (arrlen(sharing->reads) < MAX_KEPT_READS / 4) {
        arrput(sharing->reads, *read);
        return;
    }
    const uint32_t thread = history_node(deed->races, read->actor)->thread;
    for (Access *kept = sharing->reads; kept < sharing->reads + arrlen(sharing->reads); kept++) {
        if (history_node(deed->races, kept->actor)->thread != thread && !is_ordered(deed, kept)) continue;
        *kept = *read;
        return;
    }
    if (arrlen(sharing->reads) < MAX_KEPT_READS) arrput(sharing->reads, *read);
}

INLINE void record(const Deed *deed, Variable *variable, Access now) {
    if (!deed->writes) {
        check(deed, &now, &variable->write, true);
        if (UNLIKELY(!is_ordered(deed, &variable->read))) keep_read(deed, variable);
        variable->read = now;
        return;
    }
    now.is_update =
        variable->read.call == now.call && variable->read.actor == now.actor && variable->read.bci < now.bci;
    bool has_raced = check(deed, &now, &variable->write, true) || check(deed, &now, &variable->read, false);
    Access *reads = variable->sharing ? variable->sharing->reads : NULL;
    for (ptrdiff_t i = arrlen(reads); i-- > 0 && !has_raced;) has_raced = check(deed, &now, &reads[i], false);
    arrclear(reads);
    variable->write = now;
    variable->read = (Access){0};
}

// Whether the thread has done as much since it last released anything.
INLINE bool is_repeated(const Deed *deed, const Variable *variable) {
    const uint64_t start = deed->races->epoch_start;
    return variable->write.time >= start || (!deed->writes && variable->read.time >= start);
}

// java.util.concurrent races on purpose, and an optimistic reader discards what a race has spoiled.
INLINE bool is_checked(const Deed *deed) {
    const FrameNote *note = frame_note(deed->frame);
    return note->scrutiny == SCRUTINY_FULL && !note->is_concurrent && (deed->writes || !deed->t->races->is_optimistic);
}

// ---- Edges

static void follow_read(const Deed *deed, Release *release) {
    ThreadRaces *own = deed->t->races;
    if (order_includes(deed->order, ORDER_ACQUIRE) || frame_note(deed->frame)->is_concurrent) {
        ordering_acquire(deed->races, own, release);
    } else if (release->time && !(release->time == own->unfenced.time && release->thread == own->unfenced.thread)) {
        release_merge(deed->races->joins, &own->unfenced, release);
    }
}

static void follow_write(const Deed *deed, Release *release) {
    ThreadRaces *own = deed->t->races;
    if (order_includes(deed->order, ORDER_RELEASE)) {
        ordering_release(deed->races, own, release);
    } else {
        release_merge(deed->races->joins, release, &own->fenced);
        own->has_fresh_fence = false;
    }
}

// Of the plain writes after a fence, only the first is taken to publish anything: else they all would, for ever.
INLINE bool publishes(const Deed *deed) {
    const ThreadRaces *own = deed->t->races;
    if (deed->order == ORDER_PLAIN) return deed->writes && own->has_fresh_fence;
    return deed->writes && (order_includes(deed->order, ORDER_RELEASE) || own->fenced.time);
}

// ---- Variables

// A volatile field cannot race, whatever the mode of an access.
INLINE void access_variable(const Deed *deed, Variable *variable, bool is_volatile) {
    if (UNLIKELY(variable->sharing) && !deed->writes && variable->sharing->release.time)
        follow_read(deed, &variable->sharing->release);
    if (!is_volatile && !is_repeated(deed, variable) && is_checked(deed)) record(deed, variable, access_now(deed));
    if (UNLIKELY(publishes(deed))) follow_write(deed, &variable_sharing(variable)->release);
}

INLINE void access_field(Deed *deed, const Object *object, uint32_t index, bool is_volatile) {
    deed->shadow = shadow_filled(deed->races, object);
    deed->index = index;
    access_variable(deed, &deed->shadow->fields[index], is_volatile);
}

static void access_final(Deed *deed, const Object *object, const Field *field, uint32_t index) {
    const ThreadRaces *own = deed->t->races;
    if (deed->writes) finals_set(deed->races, own, object);
    if (deed->writes && frame_point(deed->frame)->scope != 0) finals_freeze(deed->races, own, object); // inlined
    if ((deed->writes || !finals_read(deed->races, own, object, field)) && class_is_programs(field->owner))
        access_field(deed, object, index, false);
}

static void access_in_long_array(const Deed *deed, Run *run) {
    const uint32_t position = deed->index % RUN_LENGTH;
    Variable *variable = &run->elements[position];
    Access now = access_now(deed);
    const Access *before = position == 0 ? &now : deed->writes ? &variable[-1].write : &variable[-1].read;
    if (before->time >= deed->races->epoch_start && before->call == now.call && before->bci == now.bci)
        now.time = before->time;
    record(deed, variable, now);
    if (position == RUN_LENGTH - 1) run_try_merge(run, RUN_LENGTH);
}

INLINE void access_element(Deed *deed, uint32_t index) {
    Run *run = &deed->shadow->runs[index / RUN_LENGTH];
    deed->index = index;
    if (!run->elements) {
        if (!publishes(deed) && (is_repeated(deed, &run->whole) || !is_checked(deed))) return;
        run_split(run, run_length(deed->shadow, index));
    }
    Variable *variable = &run->elements[index % RUN_LENGTH];
    if (deed->shadow->length < LONG_ARRAY || variable->sharing || publishes(deed)) {
        access_variable(deed, variable, false);
    } else if (!is_repeated(deed, variable) && is_checked(deed)) {
        access_in_long_array(deed, run);
    }
}

static void access_elements(Deed *deed, const Object *array, uint32_t first, uint32_t end) {
    if (!is_checked(deed)) return;
    deed->shadow = shadow_filled(deed->races, array);
    const Access now = access_now(deed);
    for (deed->index = first; deed->index < end;) {
        Run *run = &deed->shadow->runs[deed->index / RUN_LENGTH];
        const uint32_t length = run_length(deed->shadow, deed->index);
        const uint32_t start = deed->index / RUN_LENGTH * RUN_LENGTH, stop = MIN(end, start + length);
        const bool is_whole = stop - deed->index == length;
        if (run->elements || !is_repeated(deed, &run->whole)) {
            if (!run->elements && is_whole) record(deed, &run->whole, now);
            if (!run->elements && !is_whole) run_split(run, length);
            for (; run->elements && deed->index < stop; deed->index++) {
                Variable *variable = &run->elements[deed->index - start];
                if (!is_repeated(deed, variable)) record(deed, variable, now);
            }
            if (run->elements && is_whole) run_try_merge(run, length);
        }
        deed->index = stop;
    }
}

// ---- Instructions

// What the cell of a probe remembers of the instruction after it, in `a`. `wide` is the index of its variable.
typedef enum {
    SITE_NEW = NOTE_WANTED,
    SITE_LOAD,
    SITE_STORE,
    SITE_GET,
    SITE_PUT,
    SITE_OTHER_FIELD, // static, final or volatile
} SiteKind;

static const Field *accessed_field(const Vm *vm, const Frame *frame) {
    const Point *point = frame_point(frame);
    return code_scope_method(vm, frame->code, point->scope)->edition->resolutions[point->pool_index].field;
}

static void classify(Races *races, const Frame *frame, Cell *site) {
    const Opcode opcode = frame_point(frame)->opcode;
    if (opcode < OP_getstatic) {
        site->a = opcode <= OP_saload ? SITE_LOAD : SITE_STORE;
        return;
    }
    const Field *field = accessed_field(races->vm, frame);
    site->wide = (int32_t)variable_index(races, field);
    if (!(field->access & (ACC_STATIC | ACC_FINAL | ACC_VOLATILE))) {
        site->a = opcode == OP_getfield ? SITE_GET : SITE_PUT;
        return;
    }
    // The library's statics are never reported, and only a reference leads to what a final field guarantees.
    const bool matters = class_is_programs(field->owner) || field->access & ACC_VOLATILE ||
                         (!field_is_static(field) && field->type == TYPE_REFERENCE);
    site->a = matters ? SITE_OTHER_FIELD : NOTE_UNWANTED;
}

static void access_other_field(Deed *deed, uint32_t index) {
    const Frame *frame = deed->frame;
    const Field *field = accessed_field(deed->races->vm, frame);
    const Opcode opcode = frame_point(frame)->opcode;
    deed->writes = opcode == OP_putfield || opcode == OP_putstatic;
    const Object *object =
        field_is_static(field) ? field->owner->mirror : frame->slots[deed->writes ? frame->pc->a : frame->pc->b].ref;
    if (!object) return;
    if (field_is_static(field)) ordering_use_class(deed->races, deed->t->races, field->owner);
    if (field->access & ACC_VOLATILE) deed->order = ORDER_VOLATILE;
    if (!(field->access & ACC_FINAL)) {
        access_field(deed, object, index, field->access & ACC_VOLATILE);
    } else if (!field_is_static(field)) {
        access_final(deed, object, field, index);
    }
}

INLINE void access_by_index(Deed *deed, const Object *array, int32_t index) {
    if (!array || (uint32_t)index >= (uint32_t)array_length(deed->races->vm, array)) return;
    deed->shadow = shadow_filled(deed->races, array);
    access_element(deed, (uint32_t)index);
}

// A queue of java.util.concurrent may store a task plainly, with an earlier atomic for its fence.
static void store_in_concurrent_array(Deed *deed, const Object *array, int32_t index) {
    if (frame_point(deed->frame)->opcode == OP_aastore) deed->order = ORDER_RELEASE;
    access_by_index(deed, array, index);
}

static void at_access(Thread *t, Cell *site) {
    Races *races = t->vm->races;
    const Frame *frame = t->stack.frame;
    if (UNLIKELY(site->a == SITE_NEW)) classify(races, frame, site);
    if (frame_note(frame)->scrutiny == SCRUTINY_NONE) return;
    ordering_thread(races, t);
    const Cell *cell = frame->pc;
    const Value *slots = frame->slots;
    const uint32_t index = (uint32_t)site->wide;
#define DEED(is_write) (&(Deed){.races = races, .t = t, .frame = frame, .order = ORDER_PLAIN, .writes = (is_write)})
    switch (site->a) {
    case SITE_LOAD: access_by_index(DEED(false), slots[cell->b].ref, slots[cell->c].i); break;
    case SITE_STORE:
        if (UNLIKELY(frame_note(frame)->is_concurrent)) {
            store_in_concurrent_array(DEED(true), slots[cell->a].ref, slots[cell->b].i);
        } else {
            access_by_index(DEED(true), slots[cell->a].ref, slots[cell->b].i);
        }
        break;
    case SITE_GET:
        if (slots[cell->b].ref) access_field(DEED(false), slots[cell->b].ref, index, false);
        break;
    case SITE_PUT:
        if (slots[cell->a].ref) access_field(DEED(true), slots[cell->a].ref, index, false);
        break;
    case SITE_OTHER_FIELD: access_other_field(DEED(false), index); break;
    default: break;
    }
#undef DEED
}

static void at_constructor_end(Thread *t, const Object *object) {
    finals_freeze(t->vm->races, ordering_thread(t->vm->races, t), object);
}

// ---- Natives

// False if what the thread does now is of no interest.
static bool begin_deed(Deed *deed, Thread *t, bool writes) {
    *deed = (Deed){.races = t->vm->races, .t = t, .frame = noted_frame(t->stack.frame), .writes = writes};
    ordering_thread(deed->races, t);
    return deed->frame && ordering_scrutiny(t) != SCRUTINY_NONE;
}

// `volatile_order` is what the access has if the field is volatile.
static void access_bytes(Deed *deed, const Object *object, uint64_t offset, uint64_t size, MemoryOrder volatile_order) {
    const Vm *vm = deed->races->vm;
    const Class *cls = object_class(vm, object);
    const MemoryOrder order = deed->order;
    if (class_is_array(cls)) {
        const uint64_t base = array_class_base(vm, cls), length = (uint64_t)array_length(vm, object);
        if (offset + size <= base) return;
        const uint64_t first = (MAX(offset, base) - base) >> cls->element_shift;
        const uint64_t end = MIN(((offset + size - 1 - base) >> cls->element_shift) + 1, length);
        if (first >= end) return;
        if (order == ORDER_PLAIN && (end - first > 1 || !frame_note(deed->frame)->is_concurrent)) {
            access_elements(deed, object, (uint32_t)first, (uint32_t)end);
        } else {
            access_by_index(deed, object, (int32_t)first);
        }
        return;
    }
    if (cls->is_mirror_class) ordering_use_class(deed->races, deed->t->races, mirror_class(vm, object));
    const Variables *variables = variables_of(deed->races, object);
    for (uint64_t at = offset; at < MIN(offset + size, variables->size); at++) {
        const uint32_t ordinal = variables->ordinals[at];
        const Field *field = ordinal ? variables->fields[ordinal - 1] : NULL;
        if (!field) continue;
        deed->order = field->access & ACC_VOLATILE ? volatile_order : order;
        if (!(field->access & ACC_FINAL)) {
            access_field(deed, object, ordinal - 1, field->access & ACC_VOLATILE);
        } else if (!deed->writes && !field_is_static(field)) {
            finals_read(deed->races, deed->t->races, object, field);
        }
    }
}

static void at_touch(Thread *t, const Object *object, uint64_t offset, uint64_t size, bool writes) {
    Deed deed;
    if (size > 0 && begin_deed(&deed, t, writes)) access_bytes(&deed, object, offset, size, ORDER_VOLATILE);
}

// Native memory is not checked, but its atomics order threads.
static void access_native(const Deed *deed, uint64_t address) {
    Races *races = deed->races;
    if (deed->order == ORDER_PLAIN) return;
    if (publishes(deed) && hmgeti(races->native_atomics, address) < 0)
        hmput(races->native_atomics, address, (Release){0});
    const ptrdiff_t index = hmgeti(races->native_atomics, address);
    if (index >= 0) (deed->writes ? follow_write : follow_read)(deed, &races->native_atomics[index].value);
}

// The outermost method of Unsafe tells the mode and the place, since it may widen both on its way to the native.
static void at_unsafe_access(Thread *t, const Object *base, bool writes) {
    Deed deed;
    if (!begin_deed(&deed, t, writes)) return;
    const ThreadRaces *own = t->races;
    deed.order = writes && frame_note(deed.frame)->is_concurrent ? ORDER_RELEASE : own->unsafe.order;
    if (base) {
        access_bytes(&deed, base, own->unsafe_offset, own->unsafe.width, deed.order | ORDER_OPAQUE);
    } else {
        access_native(&deed, own->unsafe_offset);
    }
}

void accesses_listen(Probes *probes) {
    probes->at_access = at_access;
    probes->at_constructor_end = at_constructor_end;
    probes->at_touch = at_touch;
    probes->at_unsafe_access = at_unsafe_access;
}
