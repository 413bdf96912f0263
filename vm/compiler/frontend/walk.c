// Going through the blocks of an activation, and through the cells of each.
#include <string.h>

#include "support/fatal.h"
#include "vm/compiler/frontend/builder.h"
#include "vm/compiler/state.h"
#include "vm/options/options.h"

static void build_moves(Builder *b, uint32_t count) {
    const Cell *cell = current_cell(b);
    const uint16_t sources[] = {cell->b, cell->c, cell->d};
    IrNode *values[COUNT_OF(sources)];
    for (uint32_t i = 0; i < count; i++) values[i] = slot_value(b, sources[i]);
    for (uint32_t i = 0; i < count; i++) set_slot(b, cell->a + i, values[i]);
}

void leave_activation(Builder *b, IrNode *result, bool is_reference) {
    Walk *walk = b->walk;
    const Activation *a = walk->activation;
    hook_return(b, is_reference ? result : constant(b, 0));
    Path *path = b->path;
    b->path = NULL;
    if (!a->caller) {
        settle_ticks(b, path, 0);
        ir_end(b->graph, path->block, IR_return, I64, &result, result != NULL);
        return;
    }
    memset(path->slots + a->base, 0, (frame_end(a) - a->base) * sizeof(SlotState));
    path_make_room(b, path, frame_end(a->caller));
    path->links[a->depth] = NULL;
    if (path->restart && path->restart->activation->depth >= a->depth) path->restart = NULL;
    if (result) {
        path->slots[a->caller->base + a->caller->code->cells[a->call_cell].a] =
            (SlotState){result, ir_is_constant(result) ? NULL : knowledge_of(b, result), true};
    }
    path->next = walk->returns;
    walk->returns = path;
}

static void build_return(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    IrNode *result = operation == DO_return_void       ? NULL
                     : operation == DO_return_constant ? int_constant(b, cell->wide)
                                                       : slot_value(b, cell->a);
    if (operation == DO_return_boolean) result = compute(b, IR_and, I32, result, constant(b, 1));
    leave_activation(b, result, operation == DO_return_ref);
}

static void arrive(Builder *b, Junction *junction) {
    if (!junction->is_built) {
        b->path->next = junction->arrivals;
        junction->arrivals = b->path;
        b->path = NULL;
    } else if (junction->header && ir_dominates(junction->header, b->path->block)) {
        close_loop(b, junction);
    } else {
        leave_to_interpreter(b, EXIT_ROUTINE); // a loop with two ways in
    }
}

// A path goes through the jumps that it can decide, and through a return, before it meets others and forgets why.
void flow_to(Builder *b, uint32_t cell) {
    Walk *walk = b->walk;
    const uint32_t from = walk->cell;
    for (walk->cell = cell; b->path;) {
        const uint16_t block = walk->flow->block_at[walk->cell];
        const Operation operation = walk->flow->blocks[block].read ? DO_link : cell_shape(walk->code, walk->cell);
        const Answer jumps = operation == DO_jump                ? ANSWER_YES
                             : operation_is_condition(operation) ? known_condition(b, operation)
                                                                 : ANSWER_UNKNOWN;
        if (jumps != ANSWER_UNKNOWN) {
            walk->cell = jumps == ANSWER_YES ? cell_jump(walk->cell, current_cell(b)->wide) : walk->cell + 1;
        } else if (operation_is_return(operation)) {
            build_return(b, operation);
        } else {
            arrive(b, &walk->junctions[block]);
        }
    }
    walk->cell = from;
}

void flow_all_to(Builder *b, Path *paths, uint32_t cell) {
    while (paths) {
        b->path = paths;
        paths = paths->next;
        b->path->next = NULL;
        flow_to(b, cell);
    }
}

// For -XX:+ExitOften.
static void exit_when_due(Builder *b) {
    IrNode *countdown = pointer(b, &b->vm->compiler->forced_exit_countdown);
    IrNode *left = compute(b, IR_sub, I32, load(b, I32, countdown, 0), constant(b, 1));
    store(b, I32, countdown, 0, left);
    require(b, (Question){TEST_GT, I32, left, constant(b, 0)}, EXIT_ROUTINE);
}

static void build_cell(Builder *b) {
    const Cell *cell = current_cell(b);
    const Operation operation = cell_operation(b->walk->code, cell);
    if (b->vm->options->compiler.exits_often) exit_when_due(b);
    switch (operation) {
    case DO_move ... DO_move3: build_moves(b, 1 + operation - DO_move); break;
    case DO_constant: set_slot(b, cell->a, int_constant(b, cell->wide)); break;
    case DO_long_constant: set_slot(b, cell->a, constant(b, (int64_t)cell[1].constant)); break;
    case DO_iadd ... DO_dcmpg: build_arithmetic(b, operation); break;
    case DO_jump: flow_to(b, cell_jump(b->walk->cell, cell->wide)); break;
    case DO_if_eq ... DO_if_double_le: build_condition(b, operation); break;
    case DO_table_switch ... DO_lookup_switch: build_switch(b, operation); break;
    case DO_loop ... DO_count_loop_constant: build_loop_end(b, operation); break;
    case DO_link: build_untested_type(b); break;
    case DO_get_byte ... DO_aastore: build_access(b, operation); break;
    case DO_new_instance ... DO_new_array: build_allocation(b, operation); break;
    case DO_check_cast: build_check_cast(b); break;
    case DO_instance_of: build_instance_of(b); break;
    case DO_call_static ... DO_call_object_constructor: build_call(b, operation); break;
    case DO_return_void ... DO_return_ref: build_return(b, operation); break;
    case DO_try_intrinsic: build_try_intrinsic(b); break;
    case DO_lock ... DO_check_locks: build_monitor(b, operation); break;
    case DO_register_finalizer: require_no_finalizer(b, slot_value(b, 0)); break;
    default: leave_to_interpreter(b, EXIT_ROUTINE);
    }
}

static void build_block(Builder *b, const FlowBlock *block, Junction *junction) {
    Walk *walk = b->walk;
    junction->is_built = true;
    walk->cell = block->first;
    walk->loop_depth = walk->outer_loop_depth + block->loop_depth - (block->read != NULL);
    b->path = merge_paths(b, junction->arrivals, block->first);
    if (!b->path) return;
    b->path->block->loop_depth = walk->loop_depth;
    if (block->read) {
        walk->loop_depth++;
        enter_loop(b, block, junction);
    }
    for (build_cell(b); b->path; build_cell(b)) {
        walk->cell = following_cell(b);
        if (walk->flow->block_at[walk->cell] == NO_BLOCK) continue;
        flow_to(b, walk->cell);
        return;
    }
}

void build_activation(Builder *b, Walk *walk, uint32_t entry) {
    const FlowBlock *blocks = walk->flow->blocks;
    b->walk = walk;
    walk->junctions = IR_NEW(b->graph, Junction, arrlenu(blocks));
    walk->cell = entry;
    arrive(b, &walk->junctions[0]);
    for (size_t i = 0; i < arrlenu(blocks); i++) build_block(b, &blocks[i], &walk->junctions[i]);
    b->walk = walk->caller;
}

Walk walk_start(Builder *b, Code *code, uint32_t base) {
    IrGraph *graph = b->graph;
    Walk *caller = b->walk;
    Activation *a = IR_NEW(graph, Activation, 1);
    *a = (Activation){.caller = caller ? caller->activation : NULL,
                      .code = code,
                      .base = base,
                      .call_cell = caller ? caller->cell : 0,
                      .depth = caller ? caller->activation->depth + 1 : 0,
                      .number = graph->activations ? graph->activations->number + 1 : 0,
                      .next = graph->activations};
    graph->activations = a;
    path_make_room(b, b->path, frame_end(a));
    b->path->watched &= ~(UINT32_C(1) << a->depth);
    return (Walk){.caller = caller,
                  .activation = a,
                  .code = code,
                  .flow = dossier_flow(code),
                  .liveness = dossier_liveness(b->vm, code),
                  .outer_loop_depth = caller ? caller->loop_depth : 0};
}

static void build_from_call(Builder *b, Walk *walk) {
    b->walk = walk;
    for (uint32_t i = 0; i < walk->code->method->argument_slots; i++)
        b->path->slots[i].known = IR_NEW(b->graph, Knowledge, 1);
    if (!method_is_static(walk->code->method))
        learn_in(b, b->path->block, b->path->slots[0].known, FACT_NOT_NULL, NULL);
    hook_own_arguments(b);
    spend_tick(b);
    build_activation(b, walk, 1);
}

static void build_from_loop(Builder *b, Walk *walk, uint32_t entry) {
    FlowGraph *flow = flow_graph_make(walk->code, entry);
    walk->flow = flow;
    b->path->links[0] = IR_NEW(b->graph, IrNode, 1); // the interpreter's
    b->path->watched = UINT32_MAX;
    build_activation(b, walk, entry);
    flow_graph_free(flow);
}

void frontend_build(Vm *vm, const BuildRequest *request, IrGraph *graph, Reliance *reliance) {
    Builder b = {.vm = vm, .graph = graph, .request = request, .reliance = reliance, .path = IR_NEW(graph, Path, 1)};
    b.path->block = ir_block(graph, NULL);
    Walk walk = walk_start(&b, request->code, 0);
    graph->outermost = walk.activation;
    graph->entry_cell = request->entry_cell;
    graph->highest_frame = request->code->local_slots;
    rely_on(&b, request->code->method);
    if (request->entry_cell) {
        build_from_loop(&b, &walk, request->entry_cell);
    } else {
        build_from_call(&b, &walk);
    }
}
