#include "vm/runtime/class_table.h"

#include <string.h>

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/model/mark_word.h"
#include "vm/model/nesting.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/define.h"
#include "vm/runtime/editions.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/state.h"

Class *class_new(Vm *vm, ClassKind kind, const Symbol *name, Loader *loader) {
    const bool compact = has_compact_headers(&vm->layout);
    if (vm->class_count == (compact ? 1 << (64 - MARK_CLASS_SHIFT) : CLASS_LIMIT))
        fatal("the program has defined %u classes, which is the limit%s", vm->class_count,
              compact ? " with compact headers" : "");
    Class *cls = NEW(Class);
    *cls = (Class){
        .id = vm->class_count++,
        .prototype_mark = kind == KIND_INSTANCE ? vm->instance_mark : MARK_UNLOCKED,
        .kind = kind,
        .type = TYPE_REFERENCE,
        .name = name,
        .loader = loader,
    };
    if (compact) cls->prototype_mark |= (uint64_t)cls->id << MARK_CLASS_SHIFT;
    vm->classes[cls->id] = cls;
    return cls;
}

static void add_interface(Class *cls, Class *interface) {
    if (!class_interface_table(cls, interface)) arrput(cls->interface_tables, ((InterfaceTable){interface, NULL}));
}

static void inherit_interfaces(Class *cls, const Class *from) {
    for (ptrdiff_t i = 0; i < arrlen(from->interface_tables); i++) {
        add_interface(cls, from->interface_tables[i].interface);
    }
}

void class_set_supertypes(Class *cls, Class *super) {
    cls->super = super;
    if (super) {
        cls->depth = super->depth + 1;
        memcpy(cls->display, super->display, sizeof cls->display);
    }
    if (cls->depth < DISPLAY_SIZE) cls->display[cls->depth] = cls;
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) {
        add_interface(cls, cls->interfaces[i]);
        inherit_interfaces(cls, cls->interfaces[i]);
    }
    if (super) inherit_interfaces(cls, super);
}

static void place_statics(Vm *vm, Class *cls) {
    layout_static_fields(vm, cls);
    if (vm->tracker) track_class_load(vm, cls);
}

static void note_if_listed(Vm *vm, Class *cls) {
    if (cls->loader == vm->boot_loader) jdk_note_class(vm, cls, jdk_class_id(vm, cls->name));
}

static bool make_mirror(Thread *t, Class *cls) {
    Object *mirror = heap_new_mirror(t, cls);
    if (!mirror) return false;
    cls->mirror = mirror;
    if (t->vm->tracker) track_mirror(t, cls);
    JDK_STORE_REF(t, mirror, Class_classLoader, cls->loader->object);
    JDK_STORE_REF(t, mirror, Class_module, class_module(t->vm, cls)->object);
    if (JDK_HAS(t->vm, Class_modifiers)) {
        JDK_VALUE(uint16_t, t->vm, mirror, Class_modifiers) = (uint16_t)class_modifiers(cls);
        JDK_VALUE(uint8_t, t->vm, mirror, Class_primitive) = cls->kind == KIND_PRIMITIVE;
    }
    if (cls->component) JDK_STORE_REF(t, mirror, Class_componentType, cls->component->mirror);
    return true;
}

bool class_complete(Thread *t, Class *cls) {
    Vm *vm = t->vm;
    if (!vm->jdk.classes[CLASS_Class]) return true;
    const bool charged = metaspace_charge(t, cls);
    if (charged) place_statics(vm, cls);
    if (!charged || !make_mirror(t, cls)) {
        if (charged && vm->tracker) track_class_unload(vm, cls);
        if (charged) metaspace_release(vm, cls);
        class_free(vm, cls);
        return false;
    }
    note_if_listed(vm, cls);
    return true;
}

// A failure here ends the VM, which cannot throw yet.
void classes_complete_early(Thread *t) {
    Vm *vm = t->vm;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        cls->state = STATE_DEFINING;
        note_if_listed(vm, cls);
    }
    for (uint32_t id = 1; id < vm->class_count; id++) {
        place_statics(vm, vm->classes[id]);
        note_if_listed(vm, vm->classes[id]);
    }
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        metaspace_charge(t, cls);
        make_mirror(t, cls);
        cls->state = STATE_LOADED;
    }
}

static void free_members(Vm *vm, Class *cls) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        if (cls->fields[i].info) continue;
        symbol_release(vm->symbols, cls->fields[i].name);
        symbol_release(vm->symbols, cls->fields[i].descriptor);
    }
    for (uint32_t i = 0; i < cls->method_count; i++) vm->runtime->upcalls->free_code(vm, cls->methods[i].code);
    free(cls->fields);
}

void class_free(Vm *vm, Class *cls) {
    vm->classes[cls->id] = NULL;
    constraints_forget_class(vm, cls);
    free_members(vm, cls);
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) free(cls->interface_tables[i].targets);
    arrfree(cls->interface_tables);
    arrfree(cls->interfaces);
    arrfree(cls->vtable);
    arrfree(cls->reference_offsets);
    free(cls->tracking);
    free(cls->escape);
    symbol_release(vm->symbols, cls->name);
    editions_free(vm, cls);
    free(cls);
}
