// Frames, calls and returns.
#include "support/bits.h"
#include "support/fatal.h"
#include "vm/compiler/x86/generator.h"

#define FRAME_FIELD(activation, member) frame_field(activation_frame_slot(activation), offsetof(Frame, member))

void generate_prologue(Generator *g, Label refused) {
    Assembler *as = &g->as;
    x86_lea(as, RCX, frame_field(g->graph->highest_frame, 0));
    x86_alu(as, ALU_CMP, WIDE, RCX, THREAD_FIELD(stack.limit));
    x86_jump(as, IF_ABOVE, refused);
    x86_op(as, X86_POP, 0, FRAME_FIELD(g->graph->outermost, return_address));
    x86_store(as, FRAME_FIELD(g->graph->outermost, caller), RDX);
}

static void store_address(Assembler *as, X86Operand field, uintptr_t address) {
    x86_set(as, SCRATCH, (int64_t)address);
    x86_store(as, field, SCRATCH);
}

static void store_slot_address(Assembler *as, X86Operand field, uint32_t slot) {
    if (slot > 0) x86_lea(as, SCRATCH, frame_field(slot, 0));
    x86_store(as, field, slot > 0 ? SCRATCH : SLOTS);
}

static void generate_link(Generator *g, const Activation *a) {
    Assembler *as = &g->as;
    store_address(as, FRAME_FIELD(a, code), (uintptr_t)a->code);
    store_slot_address(as, FRAME_FIELD(a, slots), a->base);
    if (!a->caller) return;
    store_slot_address(as, FRAME_FIELD(a, caller), activation_frame_slot(a->caller));
    store_address(as, FRAME_FIELD(a->caller, pc), (uintptr_t)&a->caller->code->cells[a->call_cell]);
    x86_alu(as, ALU_XOR, 0, SCRATCH, x86_register(SCRATCH));
    x86_store(as, FRAME_FIELD(a, return_address), SCRATCH);
}

static void generate_java_call(Generator *g, const IrNode *node) {
    Assembler *as = &g->as;
    const int32_t distance = (int32_t)(node->constant * (int64_t)sizeof(Value));
    load_into(g, RAX, node->inputs[0]);
    x86_lea(as, RDX, frame_field(activation_frame_slot(node->activation), 0));
    x86_alu_immediate(as, ALU_ADD, WIDE, x86_register(SLOTS), distance);
    x86_indirect(as, INDIRECT_CALL, x86_memory(RAX, offsetof(Code, entry)));
    x86_alu_immediate(as, ALU_SUB, WIDE, x86_register(SLOTS), distance);
    finish_result(g, node, RAX);
}

static void generate_c_call(Generator *g, const IrNode *node) {
    static const Register parameters[] = {RDI, RSI, RDX, RCX, R8, R9};
    const uint64_t spoiled = node->busy_registers & ~(1U << RBP | 1U << R12 | 1U << R13);
    FOR_EACH_BIT(r, &spoiled, 1) save_register(&g->as, r);
    Move moves[COUNT_OF(parameters)];
    ASSERT(node->input_count <= COUNT_OF(parameters), "a call of C with %u arguments", node->input_count);
    for (uint32_t i = 0; i < node->input_count; i++) moves[i] = move_of(parameters[i], node->inputs[i]);
    move_all(g, moves, node->input_count);
    call_function(&g->as, (uintptr_t)node->constant);
    if (node->type != I64 && node->use_count) x86_op(&g->as, loading_opcode(node->type), RAX, x86_register(RAX));
    finish_result(g, node, RAX);
    FOR_EACH_BIT(r, &spoiled, 1) {
        if (is_float_register(r)) {
            x86_vex(&g->as, VEX_LOAD_BITS | WIDE, r, NO_REGISTER, saved_word(r));
        } else {
            x86_load(&g->as, r, saved_word(r));
        }
    }
}

static void generate_return(Generator *g, const IrNode *node) {
    if (node->input_count > 0) load_into(g, RAX, node->inputs[0]);
    x86_load(&g->as, RDX, FRAME_FIELD(g->graph->outermost, caller));
    x86_indirect(&g->as, INDIRECT_PUSH, FRAME_FIELD(g->graph->outermost, return_address));
    x86_bytes(&g->as, X86_RET, 1);
}

void generate_call(Generator *g, const IrNode *node) {
    switch (node->op) {
    case IR_link_frame: generate_link(g, node->activation); break;
    case IR_call: generate_java_call(g, node); break;
    case IR_call_c: generate_c_call(g, node); break;
    case IR_return: generate_return(g, node); break;
    default: UNREACHABLE("%s is no call", ir_op_info[node->op].name);
    }
}
