// Allocating in the TLAB. The interpreter takes whatever does not fit there.
#include <string.h>

#include "vm/compiler/frontend/builder.h"
#include "vm/options/options.h"

enum { WORD = sizeof(uint64_t), MOST_UNROLLED = 96, MOST_LOOPED = 256 };

static IrNode *bump(Builder *b, IrNode *size) {
    IrNode *thread = b->graph->thread, *start = LOAD_MEMBER(b, I64, thread, Thread, tlab.top);
    IrNode *end = compute(b, IR_add, I64, start, size);
    require(b, (Question){TEST_NOT_ABOVE, I64, end, LOAD_MEMBER(b, I64, thread, Thread, tlab.end)}, EXIT_ROUTINE);
    store(b, I64, thread, offsetof(Thread, tlab.top), end);
    note_effect(b);
    start->is_new_object = true;
    return start;
}

static void clear(Builder *b, IrNode *object, IrNode *size) {
    if (ir_is_constant(size) && size->constant <= MOST_UNROLLED) {
        const uint32_t first = has_compact_headers(heap_layout(b)) ? WORD : 2 * WORD;
        for (uint32_t offset = first; offset < size->constant; offset += WORD)
            store(b, I64, object, offset, constant(b, 0));
        return;
    }
    const Detour large = detour_begin(b, (Question){TEST_ABOVE, I64, size, constant(b, MOST_LOOPED)}, RARELY);
    CALL_C(b, I64, memset, object, constant(b, 0), size);
    ADD_NODE(b, IR_clear, I64, object, detour_end(b, large, constant(b, 2 * WORD), size));
}

static void write_header(Builder *b, IrNode *object, Class *cls) {
    const bool may_change = b->vm->options->flags.UseBiasedLocking;
    store(b, I64, object, 0,
          may_change ? LOAD_MEMBER(b, I64, pointer(b, cls), Class, prototype_mark)
                     : constant(b, (int64_t)cls->prototype_mark));
    if (!has_compact_headers(heap_layout(b))) store(b, I64, object, offsetof(Object, class_word), constant(b, cls->id));
}

static IrNode *size_of_array(Builder *b, const Class *cls, IrNode *length) {
    require(b, (Question){TEST_GE, I32, length, constant(b, 0)}, EXIT_ROUTINE);
    IrNode *bytes = compute(b, IR_shl, I64, length, constant(b, cls->element_shift));
    bytes = compute(b, IR_add, I64, bytes, constant(b, heap_layout(b)->byte_array_base + OBJECT_ALIGNMENT - 1));
    return compute(b, IR_and, I64, bytes, constant(b, -OBJECT_ALIGNMENT));
}

void build_allocation(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    Class *cls = cell[1].cls;
    IrNode *length = operation == DO_new_array ? slot_value(b, cell->b) : NULL;
    IrNode *size = length ? size_of_array(b, cls, length) : int_constant(b, cell->wide);
    IrNode *object = bump(b, size);
    clear(b, object, size);
    write_header(b, object, cls);
    if (length) {
        store(b, I32, object, heap_layout(b)->header_size, length);
        remember_length(b, object, length);
    }
    hook_allocation(b, object, cls, size);
    learn(b, object, FACT_NOT_NULL, NULL);
    learn(b, object, FACT_EXACT, cls);
    set_slot(b, cell->a, object);
}
