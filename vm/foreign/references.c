#include "vm/foreign/references.h"

#include "vm/foreign/state.h"

enum { KIND_BITS = 2, SERIAL_SHIFT = 32, MOST_SLOTS = 1 << (SERIAL_SHIFT - KIND_BITS) };

static RefKind claimed_kind(JniRef ref) { return (RefKind)(ref % REF_KINDS); }
static uint32_t index_of(JniRef ref) { return (uint32_t)ref >> KIND_BITS; }
static Locals *locals_of(Thread *t) { return &thread_platform(t)->foreign->locals; }

static RefTable *table_of(const Vm *vm, RefKind kind) {
    return kind == REF_GLOBAL ? &vm->foreign->references.globals : &vm->foreign->references.weaks;
}

static void table_free(RefTable *table) {
    arrfree(table->slots);
    arrfree(table->makers);
    arrfree(table->unused);
}

void jni_references_free(References *references) {
    table_free(&references->globals);
    table_free(&references->weaks);
}

// ---- Making and using

static size_t table_add(Thread *t, RefTable *table, RefSlot slot) {
    if (arrlen(table->unused) == 0) {
        arrput(table->unused, (uint32_t)arrlenu(table->slots));
        arrput(table->slots, slot);
        arrput(table->makers, 0);
    }
    const uint32_t index = arrpop(table->unused);
    const Method *maker = stack_walk(t).method;
    table->slots[index] = slot;
    table->makers[index] = maker ? method_id(maker) : 0;
    return index;
}

JniRef ref_new(Thread *t, RefKind kind, Object *object) {
    if (!object) return 0;
    uint32_t *serial = &t->vm->foreign->references.serial;
    *serial = *serial == UINT32_MAX ? 1 : *serial + 1;
    const RefSlot slot = {object, *serial};
    size_t index;
    if (kind == REF_LOCAL) {
        Locals *locals = locals_of(t);
        index = arrlenu(locals->slots);
        arrput(locals->slots, slot);
    } else {
        index = table_add(t, table_of(t->vm, kind), slot);
        if (kind == REF_GLOBAL && t->vm->tracker) track_root(t, NULL, object);
    }
    if (index >= MOST_SLOTS) fatal("native code holds %d references, which is the limit", MOST_SLOTS);
    return (uint64_t)*serial << SERIAL_SHIFT | index << KIND_BITS | kind;
}

static RefSlot *slot_of(Thread *t, JniRef ref) {
    const RefKind kind = claimed_kind(ref);
    if (kind == REF_INVALID) return NULL;
    RefSlot *slots = kind == REF_LOCAL ? locals_of(t)->slots : table_of(t->vm, kind)->slots;
    if (index_of(ref) >= arrlenu(slots)) return NULL;
    RefSlot *slot = &slots[index_of(ref)];
    return slot->serial != 0 && slot->serial == ref >> SERIAL_SHIFT ? slot : NULL;
}

RefKind ref_kind(Thread *t, JniRef ref) { return slot_of(t, ref) ? claimed_kind(ref) : REF_INVALID; }

bool ref_get(Thread *t, JniRef ref, Object **object) {
    const RefSlot *slot = slot_of(t, ref);
    *object = slot ? slot->object : NULL;
    if (*object && claimed_kind(ref) == REF_WEAK && t->vm->tracker) track_revival(t, *object);
    return slot || ref == 0;
}

Object *weak_ref_peek(const Vm *vm, JniRef ref) { return table_of(vm, REF_WEAK)->slots[index_of(ref)].object; }

void ref_delete(Thread *t, JniRef ref) {
    const RefKind kind = claimed_kind(ref);
    RefSlot *slot = slot_of(t, ref);
    ASSERT(slot, "the reference %#jx is not valid", (uintmax_t)ref);
    if (kind != REF_WEAK && t->vm->tracker) track_release(t, slot->object);
    *slot = (RefSlot){0};
    if (kind != REF_LOCAL) {
        arrput(table_of(t->vm, kind)->unused, index_of(ref));
        return;
    }
    Locals *locals = locals_of(t);
    while (arrlenu(locals->slots) > arrlast(locals->starts) && arrlast(locals->slots).serial == 0)
        (void)arrpop(locals->slots);
}

size_t locals_open_scope(Locals *locals) {
    arrput(locals->starts, (uint32_t)arrlenu(locals->slots));
    return arrlenu(locals->starts) - 1;
}

void locals_close_scope(Thread *t, Locals *locals, size_t scope) {
    while (arrlenu(locals->slots) > locals->starts[scope]) {
        Object *object = arrpop(locals->slots).object;
        if (object && t->vm->tracker) track_release(t, object);
    }
    arrsetlen(locals->starts, scope);
}

// ---- As roots

static void visit_slots(RefSlot *slots, RootVisitor *visitor) {
    for (ptrdiff_t i = 0; i < arrlen(slots); i++) root_visit(visitor, &slots[i].object);
}

void foreign_walk_roots(Vm *vm, RootWalker *walker) {
    if (!vm->foreign->has_started) return;
    RefTable *globals = &vm->foreign->references.globals;
    walker->kind = ROOT_JNI_GLOBAL;
    for (ptrdiff_t i = 0; i < arrlen(globals->slots); i++) {
        const int64_t maker = globals->makers[i];
        walker->maker = class_by_method_id(vm, maker) ? method_by_id(vm, maker) : NULL;
        root_visit(&walker->visitor, &globals->slots[i].object);
    }
    walker->kind = ROOT_VM;
    for (ptrdiff_t i = 0; i < arrlen(vm->threads); i++)
        if (vm->threads[i]->foreign) visit_slots(vm->threads[i]->foreign->locals.slots, &walker->visitor);
}

void foreign_visit_weak_roots(Vm *vm, RootVisitor *visitor) {
    visit_slots(vm->foreign->references.weaks.slots, visitor);
}
