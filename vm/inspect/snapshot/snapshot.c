#include "vm/inspect/snapshot/snapshot.h"

#include "vm/inspect/snapshot/heap_graph.h"
#include "vm/inspect/snapshot/values.h"
#include "vm/model/clock.h"
#include "vm/tracking/collections.h"
#include "vm/tracking/edges.h"

typedef struct {
    char *name;
    uint32_t offset;
    BasicType type;
} NamedField;

// The arrays are growable.
typedef struct {
    char *name; // NULL until the class is met
    NamedField *fields, *statics;
} ClassNames;

typedef struct {
    const Vm *vm;
    SnapshotFile *file;
    HeapGraph graph;
    ClassNames *classes; // by id
    uint64_t id;         // of the object being written
} Writing;

static bool is_hidden_field(const Class *cls, const Field *field) {
    for (; cls != field->owner; cls = cls->super) {
        const Field *same = class_declared_field(cls, field->name, NULL);
        if (same && !field_is_static(same)) return true;
    }
    return false;
}

static char *instance_field_name(const Class *cls, const Field *field) {
    if (!is_hidden_field(cls, field)) return text_copy(field->name->text);
    OWNED_TEXT owner = class_type_name(field->owner);
    return text_format("%s.%s", owner, field->name->text);
}

// A primitive that the VM injects is none of the program's data.
static void name_fields(const Class *cls, ClassNames *names) {
    for (const Class *owner = cls; owner; owner = owner->super) {
        for (uint32_t i = 0; i < owner->field_count; i++) {
            const Field *field = &owner->fields[i];
            const bool is_static = field_is_static(field);
            if (is_static ? owner != cls : !field->info && field->type != TYPE_REFERENCE) continue;
            char *name = is_static ? text_format("static %s", field->name->text) : instance_field_name(cls, field);
            NamedField **list = is_static ? &names->statics : &names->fields;
            arrput(*list, ((NamedField){name, field->offset, field->type}));
        }
    }
}

static const ClassNames *names_of(const Writing *w, const Class *cls) {
    ClassNames *names = &w->classes[cls->id];
    if (names->name) return names;
    names->name = class_type_name(cls);
    name_fields(cls, names);
    return names;
}

static void free_fields(NamedField *fields) {
    for (ptrdiff_t i = 0; i < arrlen(fields); i++) free(fields[i].name);
    arrfree(fields);
}

static void put_reference(const Writing *w, Datum field, const Object *target) {
    if (target)
        SNAPSHOT_PUT(w->file, SNAPSHOT_REFERENCES, datum_int(w->id), field,
                     datum_int(tracker_object_id(w->vm, target)));
}

static void put_implied(void *writing, Object *target) { put_reference(writing, datum_text("(vm)"), target); }

static void put_referent(const Writing *w, const Object *reference) {
    static const char *const strengths[] = {
        [STRENGTH_SOFT] = "soft", [STRENGTH_WEAK] = "weak", [STRENGTH_FINAL] = "final", [STRENGTH_PHANTOM] = "phantom"};
    const Object *referent = JDK_REF(w->vm, reference, Reference_referent);
    if (referent)
        SNAPSHOT_PUT(w->file, SNAPSHOT_REFERENTS, datum_int(w->id),
                     datum_text(strengths[object_class(w->vm, reference)->strength]),
                     datum_int(tracker_object_id(w->vm, referent)));
}

static void put_fields(const Writing *w, const Object *object, const NamedField *fields) {
    for (ptrdiff_t i = 0; i < arrlen(fields); i++) {
        const NamedField *field = &fields[i];
        if (field->type != TYPE_REFERENCE)
            SNAPSHOT_PUT(w->file, SNAPSHOT_FIELDS, datum_int(w->id), datum_text(field->name),
                         value_of_field(w->vm, object, field->offset, field->type));
        else if ((const uint8_t *)object + field->offset == referent_slot(w->vm, object))
            put_referent(w, object);
        else
            put_reference(w, datum_text(field->name), object_load_ref(w->vm, object, field->offset));
    }
}

static void put_contents(Writing *w, const Object *object, const Class *cls) {
    const Vm *vm = w->vm;
    put_fields(w, object, names_of(w, cls)->fields);
    const Class *mirrored = cls->is_mirror_class ? mirror_class(vm, object) : NULL;
    if (mirrored) put_fields(w, object, names_of(w, mirrored)->statics);
    if (class_is_array(cls) && cls->element_type == TYPE_REFERENCE) {
        for (int32_t i = 0; i < array_length(vm, object); i++)
            put_reference(w, datum_int((uint64_t)i), array_load_ref(vm, object, i));
    }
    edges_visit_implied(vm, object, put_implied, w);
}

static Datum id_of(const Writing *w, uint32_t node) { return datum_id(node ? life_id(w->graph.tracker, node) : 0); }

static void put_object(Writing *w, uint32_t node) {
    const HeapGraph *graph = &w->graph;
    const Object *object = heap_graph_object(graph, node);
    const Class *cls = object_class(w->vm, object);
    w->id = life_id(graph->tracker, node);
    SNAPSHOT_PUT(w->file, SNAPSHOT_OBJECTS, datum_int(w->id), datum_text(names_of(w, cls)->name),
                 datum_int(object_size(w->vm, object)), datum_int(graph->dominators.retained[node]),
                 id_of(w, graph->dominators.dominator[node]), datum_id(snapshot_file_site(w->file, w->id)),
                 snapshot_file_adopt(w->file, SNAPSHOT_OBJECTS, value_text(w->vm, object)), value_length(w->vm, object),
                 id_of(w, graph->parent[node] == node ? 0 : graph->parent[node]));
    put_contents(w, object, cls);
}

// By rank, so that an object's first row says most.
static void put_roots(const Writing *w) {
    const NamedRoot *roots = w->graph.roots;
    for (RootRank rank = 0; rank < RANK_COUNT; rank++) {
        for (const NamedRoot *root = roots; root < roots + arrlen(roots); root++) {
            if (root->rank != rank) continue;
            SNAPSHOT_PUT(w->file, SNAPSHOT_ROOTS, datum_int(tracker_object_id(w->vm, root->object)),
                         datum_text(root_kind(root)), datum_id(root->step.thread ? root->step.thread->id : 0),
                         snapshot_file_adopt(w->file, SNAPSHOT_ROOTS, root_name(w->vm, root)));
        }
    }
}

bool snapshot_write(Vm *vm, SnapshotFile *file, const char *place, uint64_t *objects, Error *err) {
    Writing w = {vm, file, heap_graph_build(vm), NEW_ARRAY(ClassNames, vm->class_count), 0};
    *objects = 0;
    for (uint32_t node = 1; node < vm->tracker->life_count; node++) {
        if (!w.graph.parent[node]) continue;
        put_object(&w, node);
        ++*objects;
    }
    put_roots(&w);
    SNAPSHOT_PUT(file, SNAPSHOT_MOMENT, datum_text(place), datum_int(clock_ticks(vm)), datum_int(vm->tracker->clock),
                 datum_int(*objects), datum_int(w.graph.dominators.retained[0]));
    const bool ok = snapshot_file_publish(file, err);
    for (const ClassNames *names = w.classes; names < w.classes + vm->class_count; names++) {
        free(names->name);
        free_fields(names->fields);
        free_fields(names->statics);
    }
    free(w.classes);
    heap_graph_free(&w.graph);
    return ok;
}
