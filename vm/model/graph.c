#include "vm/model/graph.h"

static void visit_mirror(Class *cls, RootVisitor *visitor) {
    if (cls) root_visit(visitor, &cls->mirror);
}

static void visit_related_classes(const Class *cls, RootVisitor *visitor) {
    visit_mirror(cls->super, visitor);
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) visit_mirror(cls->interfaces[i], visitor);
    visit_mirror(cls->nest_host, visitor);
    visit_mirror(cls->array_class, visitor);
    visit_mirror(cls->component, visitor);
    if (cls->loader) root_visit(visitor, &cls->loader->object);
}

void loader_walk_contents(Loader *loader, RootVisitor *visitor) {
    root_visit(visitor, &loader->object); // another object than the one being walked, if that is a clone
    for (ptrdiff_t i = 0; i < hmlen(loader->dictionary); i++) visit_mirror(loader->dictionary[i].value, visitor);
    for (ptrdiff_t i = 0; i < arrlen(loader->hidden_classes); i++) visit_mirror(loader->hidden_classes[i], visitor);
    for (ptrdiff_t i = 0; i < arrlen(loader->named_modules); i++)
        root_visit(visitor, &loader->named_modules[i]->object);
}

void object_walk_implied(const Vm *vm, const Object *object, RootVisitor *visitor) {
    const Class *cls = object_class(vm, object);
    if (cls->is_mirror_class) {
        const Class *mirrored = mirror_class(vm, object); // NULL if its definition failed
        if (mirrored) visit_related_classes(mirrored, visitor);
    } else if (cls->is_loader_class) {
        int64_t id = JDK_VALUE(const int64_t, vm, object, ClassLoader_loader_id); // 0 until the VM has met it
        if (id != 0) loader_walk_contents(vm->loaders[id], visitor);
    }
}

void class_walk_related(Class *cls, RootVisitor *visitor) {
    visit_mirror(cls, visitor);
    visit_related_classes(cls, visitor);
}
