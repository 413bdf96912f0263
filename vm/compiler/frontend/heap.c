// Loads and stores in objects. No other thread runs between two calls, so a path remembers its latest loads.
#include "vm/compiler/frontend/hints.h"
#include "vm/runtime/kept.h"

void forget_loads(Path *path, bool even_lasting) {
    for (size_t i = 0; i < REMEMBERED_LOADS; i++) {
        if (even_lasting || !path->loads[i].is_lasting) path->loads[i] = (RememberedLoad){0};
    }
}

static IrNode *recall(const Builder *b, const IrNode *base, uint32_t offset) {
    for (const RememberedLoad *load = b->path->loads; load < b->path->loads + REMEMBERED_LOADS; load++) {
        if (load->offset == (int32_t)offset && ir_same_value(load->base, base)) return load->value;
    }
    return NULL;
}

static IrNode *remember(const Builder *b, const IrNode *base, uint32_t offset, IrNode *value, bool is_lasting) {
    Path *path = b->path;
    if (!b->open_detours)
        path->loads[path->next_load++ % REMEMBERED_LOADS] = (RememberedLoad){base, value, (int32_t)offset, is_lasting};
    return value;
}

static IrNode *load_lasting(Builder *b, IrType type, IrNode *base, uint32_t offset) {
    IrNode *value = recall(b, base, offset);
    return value ? value : remember(b, base, offset, load(b, type, base, offset), true);
}

static IrType stored_type(const Builder *b, BasicType type) {
    switch (type) {
    case TYPE_BOOLEAN: return U8;
    case TYPE_BYTE: return I8;
    case TYPE_CHAR: return U16;
    case TYPE_SHORT: return I16;
    case TYPE_LONG:
    case TYPE_DOUBLE: return I64;
    case TYPE_REFERENCE: return heap_layout(b)->compressed_references ? I32 : I64;
    default: return I32;
    }
}

IrNode *load_typed(Builder *b, Address address, BasicType type) {
    IrNode *bits = load_at(b, stored_type(b, type), address);
    return type == TYPE_REFERENCE ? compute_unary(b, IR_decode, I64, bits) : bits;
}

// The cards of eden are never looked at.
void store_typed(Builder *b, Address address, BasicType type, IrNode *value) {
    if (type == TYPE_REFERENCE) {
        hook_store(b, address, value);
        value = compute_unary(b, IR_encode, I64, value);
    }
    access_at(b, IR_store, stored_type(b, type), address, value);
    if (type == TYPE_REFERENCE && !address.base->is_new_object) access_at(b, IR_mark_card, I64, address, NULL);
    note_effect(b);
}

IrNode *load_field(Builder *b, IrNode *object, uint32_t offset, BasicType type) {
    IrNode *value = recall(b, object, offset);
    if (value) return value;
    value = load_typed(b, address_at(object, offset), type);
    hint_field(b, value, object, offset, type);
    return remember(b, object, offset, value, false);
}

void store_in_field(Builder *b, IrNode *object, uint32_t offset, BasicType type, IrNode *value) {
    store_typed(b, address_at(object, offset), type, value);
    for (RememberedLoad *load = b->path->loads; load < b->path->loads + REMEMBERED_LOADS; load++) {
        if (load->offset == (int32_t)offset && !load->is_lasting) *load = (RememberedLoad){0};
    }
    if (stored_type(b, type) >= I32) remember(b, object, offset, value, false);
}

IrNode *class_id_of(Builder *b, IrNode *object) {
    const Class *exact = exact_class(b, object);
    if (exact) return constant(b, exact->id);
    if (!has_compact_headers(heap_layout(b))) return load_lasting(b, I32, object, offsetof(Object, class_word));
    return compute(b, IR_shr, I64, LOAD_MEMBER(b, I64, object, Object, mark), constant(b, MARK_CLASS_SHIFT));
}

IrNode *class_of_object(Builder *b, IrNode *object) {
    IrNode *id = class_id_of(b, object);
    if (ir_is_constant(id)) return pointer(b, b->vm->classes[id->constant]);
    return load_at(b, I64, address_of_element(pointer(b, b->vm->classes), 0, id, 3));
}

IrNode *length_of_array(Builder *b, IrNode *array) { return load_lasting(b, I32, array, heap_layout(b)->header_size); }

void remember_length(const Builder *b, const IrNode *array, IrNode *length) {
    remember(b, array, heap_layout(b)->header_size, length, true);
}

IrNode *mirror_of(Builder *b, Class *cls) {
    IrNode *mirror = load_lasting(b, I64, pointer(b, cls), offsetof(Class, mirror));
    if (hinted_object(mirror)) return mirror;
    learn(b, mirror, FACT_NOT_NULL, NULL);
    set_hint(b, mirror, value_ref(cls->mirror));
    return mirror;
}

IrNode *kept_value(Builder *b, Class *cls, int32_t number) {
    IrNode *kept = LOAD_JDK_FIELD(b, mirror_of(b, cls), Class_constants, TYPE_REFERENCE);
    IrNode *value = load_typed(b, address_at(kept, (uint32_t)array_ref_offset(b->vm, number - 1)), TYPE_REFERENCE);
    const Object *object = class_kept(b->vm, cls, (uint32_t)number);
    if (!object) return value;
    learn(b, value, FACT_NOT_NULL, NULL);
    learn(b, value, FACT_EXACT, object_class(b->vm, object));
    set_hint(b, value, value_ref((Object *)object));
    return value;
}
