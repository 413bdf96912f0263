// How compiled code uses the x86-64.
//
// It has one C frame, which `enter` pushes and all compiled methods share, since no value outlives a call. The word at
// rsp + 8 * Location is where a register is saved, or where a value lies that got none. The Handover comes after those.
//
// A call has the callee's Code in rax, the caller's Frame in rdx and the arguments at rbx, and goes to Code.entry. The
// callee pops its return address into its Frame, and pushes it again to return, with its result in rax, and rbx and rdx
// as it got them. So the processor predicts returns, and yet the Java stack holds all there is.
#pragma once

#include "vm/compiler/target.h"
#include "vm/compiler/x86/assembler.h"

#define SLOTS RBX
#define THREAD R14
#define BUDGET R15
// The allocator gives out none of these four.
#define SCRATCH RAX
#define SECOND_SCRATCH RDX
#define FLOAT_SCRATCH XMM15
#define SECOND_FLOAT_SCRATCH XMM14

enum { LOCATION_COUNT = 160 };

#define THREAD_FIELD(member) x86_memory(THREAD, offsetof(Thread, member))

static inline X86Operand saved_word(Location location) { return x86_memory(RSP, location * (int32_t)sizeof(uint64_t)); }

static inline X86Operand frame_field(uint32_t frame_slot, size_t offset) {
    return x86_memory(SLOTS, (int32_t)(frame_slot * sizeof(Value) + offset));
}

static inline bool is_float_register(Location location) { return location >= XMM0 && location < REGISTER_COUNT; }

static inline void save_register(Assembler *as, Register r) {
    if (is_float_register(r)) {
        x86_vex(as, VEX_STORE_BITS | WIDE, r, NO_REGISTER, saved_word(r));
    } else {
        x86_store(as, saved_word(r), r);
    }
}

// Finishes the code, and frees the rest.
static inline MachineCode machine_code_of(Assembler *as) {
    const uint32_t instruction_bytes = assembler_finish(as);
    const MachineCode code = {as->bytes, as->size, instruction_bytes};
    as->bytes = NULL;
    assembler_free(as);
    return code;
}

static inline void call_function(Assembler *as, uintptr_t function) {
    x86_indirect(as, INDIRECT_CALL, x86_literal(as, function));
}
