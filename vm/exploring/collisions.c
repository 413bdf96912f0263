#include "vm/exploring/collisions.h"

#include "support/containers.h"
#include "support/printable.h"
#include "support/string_list.h"
#include "support/text_stream.h"
#include "vm/exploring/thread_place.h"
#include "vm/heap/statistics.h"
#include "vm/model/object.h"
#include "vm/threads/thread_dump.h"

enum { SHOWN = 4, MAX_PAUSED = 16, MAX_REMEMBERED = 1 << 14, SEARCHED_ACCESSES = 1000 };

typedef struct {
    const Object *object; // NULL for none; valid while the count of collections stays
    uint64_t offset;
} Variable;

typedef struct {
    Variable variable;
    bool writes;
    uint32_t thread;
    ThreadPlace place;
} Access;

typedef struct {
    Variable key;
    Access first, first_write; // `thread` is 0 for none
} Touched;

// A thread that was preempted, and whose collision has not been found.
typedef struct {
    uint32_t thread, accesses_left;
    Touched *touched; // hash map: by the others since then
} Paused;

typedef struct {
    char *name;  // as of its first access
    Access next; // that it is before, if that has an object
} Party;

struct Collisions {
    uint64_t collections;
    Party *parties;   // growable array, by id
    Paused *paused;   // growable array, oldest first
    uint64_t *places; // growable array: a hash of the places of each line
    StringList lines;
};

Collisions *collisions_new(void) { return NEW(Collisions); }

static void end_pause(Collisions *collisions, ptrdiff_t index) {
    hmfree(collisions->paused[index].touched);
    arrdel(collisions->paused, index);
}

void collisions_free(Collisions *collisions) {
    if (!collisions) return;
    while (arrlen(collisions->paused) > 0) end_pause(collisions, 0);
    for (ptrdiff_t id = 0; id < arrlen(collisions->parties); id++) free(collisions->parties[id].name);
    arrfree(collisions->parties);
    arrfree(collisions->paused);
    arrfree(collisions->places);
    string_list_free(&collisions->lines);
    free(collisions);
}

// ---- Describing

static const Field *field_at(const Class *cls, uint64_t offset, bool is_static) {
    for (; cls; cls = is_static ? NULL : cls->super) {
        for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++)
            if (field->offset == offset && field_is_static(field) == is_static) return field;
    }
    return NULL;
}

static char *describe_variable(const Vm *vm, Variable variable) {
    const Class *cls = object_class(vm, variable.object);
    const Class *mirrored = cls->is_mirror_class ? mirror_class(vm, variable.object) : NULL;
    if (variable.offset == INITIALIZATION_OFFSET) return text_copy("the initialization of a class");
    const Field *field = field_at(mirrored, variable.offset, true);
    if (!field) field = field_at(cls, variable.offset, false);
    OWNED_TEXT name = class_type_name(field ? field->owner : mirrored ? mirrored : cls);
    if (variable.offset == MONITOR_OFFSET) return text_format("the monitor of %s%s", mirrored ? "" : "a ", name);
    if (field) return text_format("%s.%s", name, field->name->text);
    return class_is_array(cls) ? text_format("an element of %s", name) : text_copy("native memory");
}

static void print_access(const Collisions *collisions, const Vm *vm, const Access *access, FILE *out) {
    const bool is_lock = access->variable.offset <= INITIALIZATION_OFFSET;
    fprintf(out, "\"%s\" %s", collisions->parties[access->thread].name,
            is_lock          ? "enters"
            : access->writes ? "writes"
                             : "reads");
    thread_place_print(vm, access->place, out);
    fputc('\n', out);
}

static uint64_t hash_place(ThreadPlace place) { return (uint64_t)place.program.method << 16 ^ place.program.bci; }

static void add_line(Collisions *collisions, const Vm *vm, const Access *first, const Access *overtaken) {
    const uint64_t places = hash_place(first->place) * 31 + hash_place(overtaken->place);
    ptrdiff_t same = 0;
    while (same < arrlen(collisions->places) && collisions->places[same] != places) same++;
    if (same < arrlen(collisions->places)) return;
    if (same == SHOWN) {
        free(collisions->lines[0]);
        arrdel(collisions->lines, 0);
        arrdel(collisions->places, 0);
    }
    OWNED_TEXT variable = describe_variable(vm, first->variable);
    OWNED_TEXT shown = text_printable(variable);
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fprintf(out, "  %s\n    ", shown);
    print_access(collisions, vm, first, out);
    fputs("    before ", out);
    print_access(collisions, vm, overtaken, out);
    string_list_take(&collisions->lines, text_stream_close(&stream));
    arrput(collisions->places, places);
}

void collisions_print(const Collisions *collisions, FILE *out) {
    if (collisions->lines) fputs("\nAccesses that overtook a preempted thread:\n", out);
    for (ptrdiff_t i = 0; i < arrlen(collisions->lines); i++) fputs(collisions->lines[i], out);
}

// ---- Watching

// Variables are known by address, so a collection ends what is known of them.
static void forget_moved(Collisions *collisions, const Vm *vm) {
    if (collisions->collections == heap_collection_count(vm)) return;
    collisions->collections = heap_collection_count(vm);
    for (ptrdiff_t i = 0; i < arrlen(collisions->paused); i++) hmfree(collisions->paused[i].touched);
    for (ptrdiff_t id = 0; id < arrlen(collisions->parties); id++) collisions->parties[id].next = (Access){0};
}

static Party *party_of(Collisions *collisions, const Thread *t) {
    while (arrlenu(collisions->parties) <= t->id) arrput(collisions->parties, (Party){0});
    Party *party = &collisions->parties[t->id];
    if (!party->name) party->name = thread_dump_name(t);
    return party;
}

void collisions_approach(Collisions *collisions, const Thread *t, const SharedAccess *access) {
    forget_moved(collisions, t->vm);
    party_of(collisions, t)->next = (Access){{access->object, access->offset}, access->writes, t->id, {{0}, {0}}};
}

static ptrdiff_t find_pause(const Collisions *collisions, const Thread *t) {
    ptrdiff_t index = arrlen(collisions->paused) - 1;
    while (index >= 0 && collisions->paused[index].thread != t->id) index--;
    return index;
}

void collisions_preempt(Collisions *collisions, const Thread *t) {
    party_of(collisions, t)->next.place = thread_place(t);
    const ptrdiff_t earlier = find_pause(collisions, t);
    if (earlier >= 0 || arrlen(collisions->paused) == MAX_PAUSED) end_pause(collisions, earlier >= 0 ? earlier : 0);
    arrput(collisions->paused, ((Paused){t->id, SEARCHED_ACCESSES, NULL}));
}

// These two return whether the search for that thread's collision is over.
static bool note_own(Collisions *collisions, const Vm *vm, Paused *paused, const Access *access) {
    const Touched *touched = hmgetp_null(paused->touched, access->variable);
    const Access *first = !touched ? NULL : access->writes ? &touched->first : &touched->first_write;
    if (!first || !first->thread) return --paused->accesses_left == 0;
    add_line(collisions, vm, first, access);
    return true;
}

// The run may fail before the paused thread goes on, so the access that it stands before is checked at once.
static bool note_other(Collisions *collisions, const Vm *vm, Paused *paused, const Access *access) {
    const Access *next = &collisions->parties[paused->thread].next;
    if (next->variable.object == access->variable.object && next->variable.offset == access->variable.offset &&
        (next->writes || access->writes)) {
        add_line(collisions, vm, access, next);
        return true;
    }
    Touched touched = hmgets(paused->touched, access->variable);
    touched.key = access->variable;
    if (!touched.first.thread) touched.first = *access;
    if (access->writes && !touched.first_write.thread) touched.first_write = *access;
    hmputs(paused->touched, touched);
    return hmlen(paused->touched) == MAX_REMEMBERED;
}

void collisions_pass(Collisions *collisions, const Thread *t) {
    forget_moved(collisions, t->vm);
    Access access = party_of(collisions, t)->next;
    party_of(collisions, t)->next = (Access){0};
    if (!access.variable.object || arrlen(collisions->paused) == 0) return;
    access.place = thread_place(t);
    for (ptrdiff_t i = arrlen(collisions->paused); i-- > 0;) {
        Paused *paused = &collisions->paused[i];
        if ((paused->thread == t->id ? note_own : note_other)(collisions, t->vm, paused, &access))
            end_pause(collisions, i);
    }
}
