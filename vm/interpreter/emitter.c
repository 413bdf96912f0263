#include "vm/interpreter/emitter.h"

#include <string.h>

#include "support/fatal.h"
#include "vm/tracking/tracking.h"

typedef struct {
    uint8_t cells;
    bool stops;
} Shape;

static const Shape shapes[OPERATION_COUNT] = {
#define OPERATION(name, cells, stops) {cells, stops},
#define BYTECODE(name, stops) {1, stops},
#define WITH_CONSTANT(name, stops) {1, stops}, {1, stops},
#include "vm/interpreter/operations.def"
};

void emitter_start(Emitter *e, Vm *vm, Method *method, uint32_t local_slots, uint32_t stack_slots) {
    *e = (Emitter){.vm = vm, .interpreter = vm->interpreter, .method = method, .index = -1};
    e->code = (Code){
        .local_slots = local_slots,
        .stack_slots = stack_slots,
        .calls_left = vm->interpreter->heat.calls,
        .turns_left = vm->interpreter->heat.turns,
        .entry = vm->interpreter->heat.entry,
        .method = method,
        .map_words = (local_slots + FRAME_SLOTS + stack_slots + 63) / 64,
        .is_synchronized = method->access & ACC_SYNCHRONIZED,
    };
    e->stack = NEW_ARRAY(Operand, stack_slots);
    emit_on_arguments(e, DO_link, false); // cells[0]
}

Code *emitter_finish(Emitter *e) {
    for (ptrdiff_t i = 0; i < arrlen(e->jumps); i++) {
        const PendingJump *jump = &e->jumps[i];
        ASSERT(e->starts[jump->target] > 0, "a jump to instruction %d, which has no cells of its own", jump->target);
        int32_t *distance = jump->distance ? jump->distance : &e->cells[jump->cell].wide;
        *distance = ((int32_t)e->starts[jump->target] - (int32_t)jump->cell) * (int32_t)sizeof(Cell);
    }
    e->code.cell_count = (uint32_t)arrlen(e->cells);
    const size_t count = e->code.cell_count, map_bytes = arrlenu(e->code.maps) * sizeof(uint64_t);
    Code *code = memory_alloc(sizeof *code + count * sizeof(Cell) + map_bytes + count * sizeof(Point));
    *code = e->code;
    code->maps = memcpy(code->cells + count, e->code.maps, map_bytes);
    code->points = memcpy(code->maps + arrlen(e->code.maps), e->code.points, count * sizeof(Point));
    if (e->vm->tracker) track_code(e->vm, code);
    memcpy(code->cells, e->cells, count * sizeof(Cell));
    arrfree(e->code.maps);
    arrfree(e->code.points);
    arrfree(e->cells);
    arrfree(e->jumps);
    free(e->starts);
    free(e->stack);
    return code;
}

static void map_set(uint64_t *map, uint32_t bit) { map[bit / 64] |= (uint64_t)1 << bit % 64; }

static uint64_t *map_start(Emitter *e) {
    return memset(arraddnptr(e->code.maps, e->code.map_words), 0, e->code.map_words * sizeof(uint64_t));
}

// Returns the position of the map just written, or of the one before if that is the same.
static uint32_t map_finish(Emitter *e) {
    const uint32_t words = e->code.map_words, position = (uint32_t)arrlen(e->code.maps) - words;
    const uint64_t *map = e->code.maps + position;
    if (position == 0 || memcmp(map - words, map, words * sizeof *map) != 0) return position;
    arrsetlen(e->code.maps, position);
    return position - words;
}

static uint32_t map_of_instruction(Emitter *e) {
    const uint64_t *references = flow_references(e->flow, e->index);
    const uint32_t locals = e->body->max_locals;
    uint64_t *map = map_start(e);
    for (uint32_t word = 0; word < locals / 64; word++) map[word] = references[word];
    if (locals % 64) map[locals / 64] = references[locals / 64] & (((uint64_t)1 << locals % 64) - 1);
    for (int32_t i = 0; i < e->point_depth; i++) {
        const uint32_t bit = locals + (uint32_t)i;
        if (e->stack[i].kind == OPERAND_IN_PLACE && references[bit / 64] >> bit % 64 & 1)
            map_set(map, stack_slot(e, i));
    }
    return map_finish(e);
}

static Cell *append(Emitter *e, Operation operation, uint32_t count, Point point) {
    Cell *cells = memset(arraddnptr(e->cells, count), 0, count * sizeof(Cell));
    Point *points = arraddnptr(e->code.points, count);
    for (uint32_t i = 0; i < count; i++) points[i] = point;
    points->operation = (uint16_t)operation;
    cells->handler = e->interpreter->handlers[operation];
    if (e->outline) arrput(e->outline->heads, (uint32_t)(cells - e->cells));
    return cells;
}

static void outline_deferred(Emitter *e) {
    for (int32_t i = 0; i < e->depth; i++) {
        if (e->stack[i].kind != OPERAND_IN_PLACE)
            arrput(e->outline->deferred,
                   ((DeferredOperand){(uint32_t)arrlen(e->cells), stack_slot(e, i), e->stack[i]}));
    }
}

static Cell *append_in_body(Emitter *e, Operation operation, Shape shape) {
    const Instruction *instruction = emitter_instruction(e);
    if (e->outline && shape.stops) outline_deferred(e);
    return append(e, operation, shape.cells,
                  (Point){
                      .map = shape.stops ? map_of_instruction(e) : 0,
                      .instruction = e->index,
                      .bci = instruction->bci,
                      .scope = instruction->scope,
                      .stack_depth = (uint16_t)e->point_depth,
                      .pool_index = (uint16_t)instruction->operand,
                      .opcode = instruction->opcode,
                      .has_map = shape.stops,
                  });
}

Cell *emit(Emitter *e, Operation operation) { return append_in_body(e, operation, shapes[operation]); }

Cell *emit_unlinked(Emitter *e, Operation eventual) { return append_in_body(e, DO_link, shapes[eventual]); }

Cell *emit_on_arguments(Emitter *e, Operation operation, bool result) {
    uint64_t *map = map_start(e);
    const bool has_receiver = !method_is_static(e->method);
    if (has_receiver) map_set(map, 0);
    FOR_EACH_PARAMETER(p, e->method->descriptor->text, has_receiver)
        if (p.type == TYPE_REFERENCE) map_set(map, p.slot);
    if (result) map_set(map, stack_slot(e, 0));
    return append(e, operation, shapes[operation].cells,
                  (Point){.map = map_finish(e), .instruction = -1, .stack_depth = result, .has_map = true});
}

void emit_jump_to(Emitter *e, const Cell *cell, int32_t target, int32_t *distance) {
    arrput(e->jumps, ((PendingJump){(uint32_t)(cell - e->cells), target, distance}));
}

const Instruction *emitter_lookahead(const Emitter *e) {
    if (e->code.watch || e->index + 1 == arrlen(e->body->instructions)) return NULL;
    const Instruction *next = emitter_instruction(e) + 1;
    return next->is_target ? NULL : next;
}

void stack_push(Emitter *e, Operand operand, int32_t slots) {
    ASSERT(e->depth + slots <= (int32_t)e->code.stack_slots, "instruction %d overflows the operand stack", e->index);
    for (int32_t i = 0; i < slots; i++) e->stack[e->depth++] = i == 0 ? operand : (Operand){.kind = OPERAND_IN_PLACE};
    if (e->code.watch) stack_settle(e, e->depth - slots, e->depth);
}

int32_t stack_pop_operands(Emitter *e) {
    ASSERT(e->depth >= emitter_instruction(e)->pops, "instruction %d lacks operands", e->index);
    return e->depth -= emitter_instruction(e)->pops;
}

uint16_t stack_source(Emitter *e, int32_t position) {
    if (e->stack[position].kind == OPERAND_ALIAS) return e->stack[position].slot;
    stack_settle(e, position, position + 1);
    return stack_slot(e, position);
}

void emit_copy(Emitter *e, uint16_t to, int32_t position) {
    const Operand *operand = &e->stack[position];
    if (operand->kind != OPERAND_CONSTANT) {
        const uint16_t from = operand->kind == OPERAND_ALIAS ? operand->slot : stack_slot(e, position);
        Cell *cell = emit(e, DO_move);
        cell->a = to;
        cell->b = from;
    } else if (operand->bits <= UINT32_MAX) {
        Cell *cell = emit(e, DO_constant);
        cell->a = to;
        cell->wide = (int32_t)operand->bits;
    } else {
        Cell *cell = emit(e, DO_long_constant);
        cell->a = to;
        cell[1].constant = operand->bits;
    }
}

void stack_settle(Emitter *e, int32_t first, int32_t end) {
    for (int32_t position = first; position < end; position++) {
        Operand *operands = &e->stack[position];
        if (operands->kind == OPERAND_IN_PLACE) continue;
        int32_t aliases = 0;
        while (aliases < 3 && position + aliases < end && operands[aliases].kind == OPERAND_ALIAS) aliases++;
        if (aliases < 2) {
            emit_copy(e, stack_slot(e, position), position);
        } else {
            Cell *cell = emit(e, aliases == 2 ? DO_move2 : DO_move3);
            cell->a = stack_slot(e, position);
            cell->b = operands[0].slot;
            cell->c = operands[1].slot;
            cell->d = operands[aliases - 1].slot;
            operands[1].kind = operands[aliases - 1].kind = OPERAND_IN_PLACE;
        }
        operands->kind = OPERAND_IN_PLACE;
    }
}

void stack_settle_aliases_of(Emitter *e, uint16_t local, int32_t slots) {
    for (int32_t i = 0; i < e->depth; i++) {
        const Operand *operand = &e->stack[i];
        if (operand->kind == OPERAND_ALIAS && operand->slot >= local && operand->slot < local + slots) {
            stack_settle(e, i, i + 1);
        }
    }
}

Result result_place(Emitter *e) {
    const Instruction *next = emitter_lookahead(e);
    const bool stored =
        next && next->opcode >= OP_istore && next->opcode <= OP_astore && next->pops == emitter_instruction(e)->pushes;
    if (!stored) return (Result){stack_slot(e, e->depth), false};
    stack_settle_aliases_of(e, (uint16_t)next->operand, next->pops);
    if (e->outline) arrput(e->outline->stored, ((StoredResult){(uint32_t)arrlen(e->cells), stack_slot(e, e->depth)}));
    return (Result){(uint16_t)next->operand, true};
}

void result_done(Emitter *e, Result result) {
    if (result.stored) {
        e->index++;
    } else {
        stack_push(e, (Operand){.kind = OPERAND_IN_PLACE}, emitter_instruction(e)->pushes);
    }
}
