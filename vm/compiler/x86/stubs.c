// Entering and leaving compiled code. convention.h says what the registers hold.
#include "support/fatal.h"
#include "vm/compiler/target.h"
#include "vm/compiler/x86/convention.h"

static const Register preserved[] = {RBX, RBP, R12, R13, R14, R15};

// With the return address and the preserved registers, a multiple of 16.
enum { C_FRAME_BYTES = (LOCATION_COUNT + 1) * sizeof(uint64_t) };
_Static_assert(C_FRAME_BYTES % 16 == 8, "C needs an aligned stack");
_Static_assert((int)TARGET_ALIGNMENT == (int)CODE_ALIGNMENT, "loops are aligned within the code");

#define HANDOVER_FIELD(member) x86_memory(RSI, offsetof(Handover, member))

bool target_is_host(void) {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

static void pop(Assembler *as, Register r) { x86_op(as, X86_POP, 0, x86_register(r)); }

// Leaves the address to go to in rcx.
static void put_entering(Assembler *as) {
    for (size_t i = 0; i < COUNT_OF(preserved); i++) x86_indirect(as, INDIRECT_PUSH, x86_register(preserved[i]));
    x86_alu_immediate(as, ALU_SUB, WIDE, x86_register(RSP), C_FRAME_BYTES);
    x86_store(as, saved_word(LOCATION_COUNT), RSI);
    x86_load(as, THREAD, x86_register(RDI));
    x86_load(as, RCX, x86_register(RDX));
    x86_load(as, BUDGET, THREAD_FIELD(budget));
    x86_load(as, SLOTS, HANDOVER_FIELD(slots));
    x86_load(as, RAX, HANDOVER_FIELD(value));
    x86_load(as, RDX, THREAD_FIELD(stack.frame));
}

static void put_leaving(Assembler *as, HandoverKind kind) {
    x86_load(as, RSI, saved_word(LOCATION_COUNT));
    x86_op(as, X86_STORE_IMMEDIATE, 0, HANDOVER_FIELD(kind));
    x86_bytes(as, kind, sizeof(int32_t));
    x86_store(as, HANDOVER_FIELD(value), RAX);
    x86_store(as, HANDOVER_FIELD(slots), SLOTS);
    x86_store(as, HANDOVER_FIELD(return_address), RCX);
    x86_alu_immediate(as, ALU_ADD, WIDE, x86_register(RSP), C_FRAME_BYTES);
    for (size_t i = COUNT_OF(preserved); i-- > 0;) pop(as, preserved[i]);
    x86_bytes(as, X86_RET, 1);
}

static void put_leaving_frame(Assembler *as, HandoverKind kind) {
    x86_store(as, THREAD_FIELD(budget), BUDGET);
    x86_store(as, THREAD_FIELD(stack.frame), RDX);
    put_leaving(as, kind);
}

static void put_native(Assembler *as, const StubCallees *callees, Label interpret) {
    const Label thrown = x86_label(as);
    x86_op(as, X86_LOAD, RCX, x86_memory(RAX, offsetof(Code, local_slots)));
    x86_lea(as, RCX, x86_indexed(SLOTS, RCX, 3, 0));
    x86_alu(as, ALU_CMP, WIDE, RCX, THREAD_FIELD(stack.limit));
    x86_jump(as, IF_ABOVE, interpret);
    x86_op(as, X86_TEST | WIDE, BUDGET, x86_register(BUDGET));
    x86_jump(as, IF_NOT_GREATER, interpret);

    pop(as, R8);
    x86_store(as, THREAD_FIELD(budget), BUDGET);
    x86_load(as, RDI, x86_register(THREAD));
    x86_load(as, RSI, x86_register(RAX));
    x86_load(as, RCX, x86_register(SLOTS));
    call_function(as, (uintptr_t)callees->native);
    x86_op(as, X86_TEST | WIDE, RDX, x86_register(RDX));
    x86_jump(as, IF_EQUAL, thrown);
    x86_load(as, BUDGET, THREAD_FIELD(budget));
    x86_indirect(as, INDIRECT_PUSH, x86_memory(RDX, offsetof(Frame, return_address)));
    x86_load(as, RDX, x86_memory(RDX, offsetof(Frame, caller)));
    x86_bytes(as, X86_RET, 1);

    x86_bind(as, thrown);
    put_leaving(as, HANDOVER_THROW);
}

// The unit is in rdx, and the number of the exit in rax.
static void put_exit(Assembler *as, const StubCallees *callees) {
    for (uint32_t i = 0; i < target_locations.integers.count; i++)
        save_register(as, target_locations.integers.items[i]);
    for (uint32_t i = 0; i < target_locations.floats.count; i++) save_register(as, target_locations.floats.items[i]);
    x86_store(as, THREAD_FIELD(budget), BUDGET);
    x86_load(as, RDI, x86_register(THREAD));
    x86_load(as, RSI, x86_register(RDX));
    x86_load(as, RDX, x86_register(RAX));
    x86_load(as, RCX, x86_register(RSP));
    x86_load(as, R8, x86_register(SLOTS));
    call_function(as, (uintptr_t)callees->exit);
    put_leaving(as, HANDOVER_CONTINUE);
}

static uint32_t start_stub(Assembler *as) {
    x86_align(as, CODE_ALIGNMENT);
    return as->size;
}

MachineCode target_make_stubs(const StubCallees *callees, uint32_t offsets[STUB_COUNT]) {
    Assembler as = {0};
    offsets[STUB_CALL] = start_stub(&as);
    put_entering(&as);
    x86_indirect(&as, INDIRECT_CALL, x86_register(RCX));
    offsets[STUB_RETURNED] = as.size;
    put_leaving_frame(&as, HANDOVER_RETURN);

    // A jump would leave the predictor of returns one call out of step.
    offsets[STUB_RESUME] = start_stub(&as);
    put_entering(&as);
    x86_indirect(&as, INDIRECT_PUSH, x86_register(RCX));
    x86_bytes(&as, X86_RET, 1);

    const Label interpret = x86_label(&as);
    offsets[STUB_INTERPRET] = start_stub(&as);
    x86_bind(&as, interpret);
    pop(&as, RCX);
    put_leaving_frame(&as, HANDOVER_CALL);

    offsets[STUB_NATIVE] = start_stub(&as);
    put_native(&as, callees, interpret);
    offsets[STUB_EXIT] = start_stub(&as);
    put_exit(&as, callees);
    return machine_code_of(&as);
}
