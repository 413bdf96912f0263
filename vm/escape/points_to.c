#include "vm/escape/points_to.h"

#include "vm/classfile/flow.h"
#include "vm/escape/linked.h"

#define FOR_EACH_NODE(node, set)                    \
    for (NodeSet rest_##node = (set); rest_##node;) \
        for (int32_t node = node_set_take(&rest_##node); node >= 0; node = -1)

static const NodeSet GLOBAL = (NodeSet)1 << NODE_GLOBAL, OWN_NODES = ~(NodeSet)0 << SHARED_NODES;

static void include(PointsTo *g, NodeSet *set, NodeSet more) {
    g->changed |= (more & ~*set) != 0;
    *set |= more;
}

static NodeSet targets_of(const PointsTo *g, ValueId value) { return value == NO_VALUE ? 0 : g->targets[value]; }

static NodeSet contents_of(const PointsTo *g, NodeSet holders) {
    NodeSet contents = holders & GLOBAL;
    FOR_EACH_NODE(node, holders & ~GLOBAL) {
        contents |= g->nodes[node].contents;
        if (node >= NODE_FIRST_PARAMETER && node < SHARED_NODES)
            contents |= node_bit(node_behind_parameter((node - NODE_FIRST_PARAMETER) / 2));
    }
    return contents;
}

// The nodes themselves, and all that can be reached from them.
static NodeSet closure(const PointsTo *g, NodeSet nodes) {
    for (NodeSet frontier = nodes; frontier; nodes |= frontier) frontier = contents_of(g, frontier) & ~nodes;
    return nodes;
}

static void blame(PointsTo *g, NodeSet nodes, EscapeCause cause, int32_t instruction) {
    FOR_EACH_NODE(node, nodes & OWN_NODES) {
        if (g->nodes[node].cause >= cause) continue;
        g->nodes[node].cause = cause;
        g->nodes[node].cause_instruction = instruction;
    }
}

static void store(PointsTo *g, NodeSet holders, NodeSet stored) {
    FOR_EACH_NODE(node, holders) include(g, &g->nodes[node].contents, stored);
}

static void escape(PointsTo *g, NodeSet nodes, EscapeCause cause, int32_t instruction) {
    blame(g, nodes & ~g->global, cause, instruction);
    store(g, GLOBAL, nodes);
    g->global |= nodes;
}

// A call has a node for each class of its result, and one more for its other objects.
static int32_t find_node(const PointsTo *g, int32_t instruction, const Class *exact_class) {
    for (int32_t node = SHARED_NODES; node < g->node_count; node++)
        if (g->nodes[node].instruction == instruction && g->nodes[node].exact_class == exact_class) return node;
    return NODE_GLOBAL;
}

static NodeSet node_for(PointsTo *g, int32_t instruction, Class *exact_class) {
    int32_t node = find_node(g, instruction, exact_class);
    if (node != NODE_GLOBAL || g->node_count == MAX_NODES) return node_bit(node);
    g->nodes[g->node_count] = (Node){.instruction = instruction, .exact_class = exact_class};
    return node_bit(g->node_count++);
}

typedef struct {
    int32_t index;
    const Instruction *instruction;
    NodeSet arguments[MAX_TRACKED_PARAMETERS]; // the references, the receiver first
    NodeSet all;
} Call;

static NodeSet in_caller(const NodeSet *meanings, uint32_t shared) {
    NodeSet nodes = 0;
    FOR_EACH_NODE(node, shared) nodes |= meanings[node];
    return nodes;
}

static void apply_summary(PointsTo *g, const Call *call, const Summary *summary) {
    if (!summary) {
        escape(g, call->all, CAUSE_UNKNOWN_CALL, call->index);
        include(g, &g->targets[call->index], GLOBAL);
        return;
    }
    NodeSet meanings[SHARED_NODES] = {[NODE_GLOBAL] = GLOBAL};
    uint32_t mentioned = summary->returned;
    for (int32_t node = 0; node < SHARED_NODES; node++) mentioned |= summary->stores[node];
    if (mentioned & 1U << NODE_RESULT) meanings[NODE_RESULT] = node_for(g, call->index, summary->result_class);
    if (mentioned & 1U << NODE_FRESH) meanings[NODE_FRESH] = node_for(g, ~call->index, NULL);
    for (int32_t i = 0; i < MAX_TRACKED_PARAMETERS; i++) {
        meanings[node_of_parameter(i)] = call->arguments[i];
        meanings[node_behind_parameter(i)] = closure(g, contents_of(g, call->arguments[i]));
    }
    escape(g, in_caller(meanings, summary->stores[NODE_GLOBAL]), CAUSE_CALLEE, call->index);
    for (int32_t node = NODE_GLOBAL + 1; node < SHARED_NODES; node++)
        if (summary->stores[node]) store(g, meanings[node], in_caller(meanings, summary->stores[node]));
    NodeSet passed = in_caller(meanings, summary->passed);
    blame(g, passed, CAUSE_ARGUMENT, call->index);
    g->passed |= passed;
    include(g, &g->targets[call->index], in_caller(meanings, summary->returned));
}

static void apply_target(PointsTo *g, const Call *call, Method *resolved, Class *receiver) {
    Method *target = linked_call_target(g->summaries->vm, g->values->body, call->instruction, resolved, receiver);
    apply_summary(g, call, target ? summary_of(g->summaries, target, receiver) : NULL);
}

static void gather_arguments(PointsTo *g, Call *call, const Symbol *name) {
    const ValueId *operands = values_operands(g->values, call->index);
    int32_t count = 0;
    for (uint32_t slot = 0; slot < call->instruction->pops; slot++) {
        if (operands[slot] == NO_VALUE) continue;
        NodeSet argument = targets_of(g, operands[slot]);
        if (count < MAX_TRACKED_PARAMETERS)
            call->arguments[count++] = argument;
        else
            escape(g, argument, CAUSE_UNKNOWN_CALL, call->index);
        call->all |= argument;
        if (slot == 0 && symbol_is(name, "<init>")) continue;
        blame(g, argument, CAUSE_ARGUMENT, call->index);
        g->passed |= argument;
    }
}

static void visit_call(PointsTo *g, int32_t index) {
    const Body *body = g->values->body;
    Call call = {.index = index, .instruction = &body->instructions[index]};
    const ClassFile *file = body->scopes[call.instruction->scope].file;
    uint16_t member = (uint16_t)call.instruction->operand;
    const Symbol *name = constant_member_name(file, member);
    gather_arguments(g, &call, name);
    bool may_be_factory =
        call.instruction->opcode == OP_invokestatic && instruction_result(body, call.instruction) == TYPE_REFERENCE;
    if (!(call.all & ~g->global) && !may_be_factory) { // nothing is left to lose
        include(g, &g->targets[index], GLOBAL);
    } else if (call.instruction->opcode == OP_invokevirtual && symbol_is(name, "clone") &&
               constant_text(file, file->constants[member].first)->text[0] == '[') {
        apply_summary(g, &call, summary_of_array_clone());
    } else if (call.instruction->opcode == OP_invokestatic || call.instruction->opcode == OP_invokedynamic) {
        apply_target(g, &call, loaded_method(g->summaries->vm, body, call.instruction), NULL);
    } else {
        Method *resolved = loaded_method(g->summaries->vm, body, call.instruction);
        NodeSet receivers = call.arguments[0], others = 0;
        for (int32_t i = 1; i < MAX_TRACKED_PARAMETERS; i++) others |= call.arguments[i];
        FOR_EACH_NODE(receiver, receivers) {
            call.arguments[0] = node_bit(receiver);
            call.all = others | node_bit(receiver);
            apply_target(g, &call, resolved, g->nodes[receiver].exact_class);
        }
    }
}

static void visit(PointsTo *g, int32_t index) {
    const Instruction *instruction = &g->values->body->instructions[index];
    const ValueId *operands = values_operands(g->values, index);
    NodeSet first = instruction->pops ? targets_of(g, operands[0]) : 0;
    NodeSet last = instruction->pops ? targets_of(g, operands[instruction->pops - 1]) : 0;
    switch (instruction->opcode) {
    case OP_ldc:
    case OP_getstatic: include(g, &g->targets[index], GLOBAL); break;
    case OP_getfield:
    case OP_aaload: include(g, &g->targets[index], contents_of(g, first)); break;
    case OP_putfield:
    case OP_aastore:
        if (first & GLOBAL) escape(g, last, CAUSE_STORED, index);
        store(g, first, last);
        break;
    case OP_putstatic: escape(g, last, CAUSE_STATIC, index); break;
    case OP_athrow: escape(g, last, CAUSE_THROWN, index); break;
    case OP_areturn:
        blame(g, last, CAUSE_RETURNED, index);
        g->returned |= last;
        break;
    case OP_invokevirtual ... OP_invokedynamic: visit_call(g, index); break;
    default: break;
    }
}

// Others can store into an object that they can reach, so a load from it may give whatever they have.
static void expose(PointsTo *g) {
    g->global = closure(g, g->nodes[NODE_GLOBAL].contents | GLOBAL);
    store(g, g->global & OWN_NODES, GLOBAL);
    g->outliving = g->global | closure(g, g->returned);
    for (int32_t i = 0; i < MAX_TRACKED_PARAMETERS; i++) {
        NodeSet reached = closure(g, node_bit(node_of_parameter(i)));
        store(g, reached & OWN_NODES, node_bit(node_behind_parameter(i)));
        g->outliving |= reached;
    }
}

static void seed_parameters(PointsTo *g, Class *receiver) {
    const MethodInfo *method = g->values->body->scopes[0].method;
    const bool has_receiver = !(method->access & ACC_STATIC);
    int32_t count = 0;
    if (has_receiver) {
        g->targets[values_parameter(g->values, 0)] = node_bit(node_of_parameter(count++));
        g->nodes[node_of_parameter(0)].exact_class = receiver;
    }
    FOR_EACH_PARAMETER(p, method->descriptor->text, has_receiver) {
        if (p.type == TYPE_REFERENCE)
            g->targets[values_parameter(g->values, p.slot)] =
                count < MAX_TRACKED_PARAMETERS ? node_bit(node_of_parameter(count++)) : GLOBAL;
    }
    g->targets[values_taken_over(g->values)] = g->targets[values_caught(g->values)] = GLOBAL;
}

static void seed_allocation(PointsTo *g, int32_t index) {
    const Instruction *instruction = &g->values->body->instructions[index];
    Class *cls = instruction->opcode == OP_new ? loaded_class(g->summaries->vm, g->values->body, instruction) : NULL;
    NodeSet node = g->targets[index] = node_for(g, index, cls);
    if (instruction->opcode == OP_new && (!cls || class_is_watched(cls))) escape(g, node, CAUSE_WATCHED, index);
    if (instruction->opcode == OP_multianewarray) store(g, node, node);
}

PointsTo *points_to_solve(Summaries *summaries, const Values *values, Class *receiver) {
    PointsTo *g = NEW(PointsTo);
    g->summaries = summaries;
    g->values = values;
    g->node_count = SHARED_NODES;
    g->global = GLOBAL;
    g->targets = NEW_ARRAY(NodeSet, values->count);
    seed_parameters(g, receiver);
    for (int32_t i = 0; i < values->length; i++)
        if (instruction_allocates(&values->body->instructions[i])) seed_allocation(g, i);
    do {
        g->changed = false;
        for (ptrdiff_t i = 0; i < arrlen(values->inputs); i++)
            include(g, &g->targets[values->inputs[i].join], g->targets[values->inputs[i].input]);
        for (int32_t i = 0; i < values->length; i++)
            if (values->depths[i] != FLOW_UNREACHABLE) visit(g, i);
        expose(g);
    } while (g->changed);
    return g;
}

void points_to_free(PointsTo *graph) {
    free(graph->targets);
    free(graph);
}

Verdict points_to_verdict(const PointsTo *graph, int32_t allocation) {
    NodeSet made = graph->targets[allocation], rest = made;
    if (made == GLOBAL) return (Verdict){ESCAPE_GLOBAL, CAUSE_TOO_LARGE, allocation};
    const Node *node = &graph->nodes[node_set_take(&rest)];
    if (made & graph->outliving)
        return node->cause >= CAUSE_STORED ? (Verdict){ESCAPE_GLOBAL, node->cause, node->cause_instruction}
                                           : (Verdict){ESCAPE_GLOBAL, CAUSE_STORED, allocation};
    if (made & graph->passed) return (Verdict){ESCAPE_ARG, CAUSE_ARGUMENT, node->cause_instruction};
    return (Verdict){ESCAPE_NONE, CAUSE_NONE, allocation};
}

// The shared nodes that stand for these in the caller's eyes.
static uint32_t for_caller(const PointsTo *g, NodeSet nodes) {
    NodeSet own = nodes & OWN_NODES & ~g->global;
    uint32_t shared = (uint32_t)(nodes & ~OWN_NODES);
    if (nodes & OWN_NODES & g->global) shared |= 1U << NODE_GLOBAL;
    if (own & g->returned) shared |= 1U << NODE_RESULT;
    if (own & ~g->returned) shared |= 1U << NODE_FRESH;
    return shared;
}

void points_to_summarize(const PointsTo *graph, Summary *summary) {
    summary->stores[NODE_GLOBAL] = (uint32_t)(graph->global & ~OWN_NODES);
    summary->passed = (uint32_t)(graph->passed & ~OWN_NODES);
    summary->returned = for_caller(graph, graph->returned);
    FOR_EACH_NODE(node, graph->outliving & ~graph->global) {
        uint32_t holder = for_caller(graph, node_bit(node));
        summary->stores[__builtin_ctz(holder)] |= for_caller(graph, graph->nodes[node].contents);
    }
    bool is_first = true;
    FOR_EACH_NODE(node, graph->returned & OWN_NODES & ~graph->global) {
        Class *cls = graph->nodes[node].exact_class;
        summary->result_class = is_first || cls == summary->result_class ? cls : NULL;
        is_first = false;
    }
}
