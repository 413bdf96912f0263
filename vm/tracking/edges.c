#include "vm/tracking/edges.h"
#include "vm/tracking/state.h"

typedef struct {
    RootWalker walker;
    EdgeFunction *visit;
    void *context;
} Adapter;

static void pass_on(RootVisitor *visitor, Object **slot) {
    const Adapter *adapter = (const Adapter *)visitor;
    adapter->visit(adapter->context, *slot);
}

void edges_visit_implied(const Vm *vm, const Object *object, EdgeFunction *visit, void *context) {
    const Class *cls = object_class(vm, object);
    if (!class_is_permanent(cls) && cls->mirror) visit(context, cls->mirror);
    Adapter adapter = {{.visitor = {pass_on}}, visit, context};
    object_walk_implied(vm, object, &adapter.walker.visitor);
}

void edges_visit_roots(Vm *vm, EdgeFunction *visit, void *context) {
    Adapter adapter = {{.visitor = {pass_on}}, visit, context};
    vm->tracker->upcalls->walk_roots(vm, &adapter.walker);
}
