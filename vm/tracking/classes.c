// The tables `classes` and `fields`.
#include "vm/tracking/sharing.h"

#include "vm/model/clock.h"
#include "vm/model/object.h"

static char *loader_name(const Vm *vm, const Loader *loader) {
    if (loader == vm->boot_loader) return text_copy("boot");
    if (loader->is_builtin) return text_copy(loader->is_privileged ? "platform" : "app");
    return class_type_name(object_class(vm, loader->object));
}

static uint64_t type_size(const Vm *vm, BasicType type) {
    return type == TYPE_REFERENCE ? vm->layout.reference_size : basic_type_size(type);
}

static void write_class(Tracker *tracker, const Class *cls, uint64_t unload_gc) {
    const Vm *vm = tracker->vm;
    char *name = class_type_name(cls), *loader = loader_name(vm, cls->loader);
    const Symbol *file = cls->file ? cls->file->source_file : NULL;
    bool is_array = class_is_array(cls);
    RECORDER_PUT(tracker->recorder, TABLE_CLASSES, datum_int(cls->id), datum_text(name), datum_text(loader),
                 datum_id(is_array ? 0 : cls->instance_size), datum_int(cls->tracking->load_tick), datum_id(unload_gc),
                 datum_id(cls->super ? cls->super->id : 0), datum_text(file ? file->text : NULL),
                 datum_int(!cls->loader->is_privileged),
                 datum_int(is_array ? array_class_base(vm, cls) : vm->layout.header_size),
                 datum_id(is_array ? type_size(vm, cls->element_type) : 0));
    free(name);
    free(loader);
}

static void write_fields(Tracker *tracker, const Class *cls) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (field_is_static(field)) continue;
        char *type = descriptor_type_name(field->descriptor->text);
        RECORDER_PUT(tracker->recorder, TABLE_FIELDS, datum_int(cls->id), datum_int(field->offset),
                     datum_int(type_size(tracker->vm, field->type)), datum_text(field->name->text), datum_text(type));
        free(type);
    }
}

void track_class_load(Vm *vm, Class *cls) {
    cls->tracking = NEW(ClassTracking);
    cls->tracking->has_edges = !class_is_permanent(cls) || (class_is_array(cls) ? cls->element_type == TYPE_REFERENCE
                                                                                : arrlen(cls->reference_offsets) > 0);
    cls->tracking->load_tick = clock_ticks(vm);
    if (vm->tracker->events_only || cls->kind == KIND_PRIMITIVE) return;
    write_class(vm->tracker, cls, 0);
    write_fields(vm->tracker, cls);
}

void track_mirror(Thread *t, Class *cls) { sharing_to_root(t, cls->mirror); }

void track_class_unload(Vm *vm, Class *cls) {
    Tracker *tracker = vm->tracker;
    sites_forget_class(tracker, cls);
    write_class(tracker, cls, cls->mirror ? tracker->gc.id : 0); // with no mirror, its definition has failed
}
