// All that the compiler needs of a processor. vm/compiler/x86 provides it.
#pragma once

#include "vm/compiler/ir/passes.h"
#include "vm/interpreter/handover.h"
#include "vm/model/vm.h"

extern const Target target_locations;

// Whether this processor can run the code.
bool target_is_host(void);

// The caller frees `bytes`, and may copy them to any multiple of TARGET_ALIGNMENT.
typedef struct {
    uint8_t *bytes;
    uint32_t size, instruction_bytes; // data follow the instructions
} MachineCode;
enum { TARGET_ALIGNMENT = 32 };

// Runs compiled code, from `address` and with what the Handover holds, until it hands over to the interpreter.
typedef void EnterFunction(Thread *t, Handover *handover, const uint8_t *address);

// The code between compiled methods and C.
typedef enum {
    STUB_CALL,      // an EnterFunction for an entry
    STUB_RETURNED,  // the return address of a method that the interpreter has called
    STUB_RESUME,    // an EnterFunction for a return address, or for a unit that starts at a loop
    STUB_INTERPRET, // the entry of a method with no compiled code
    STUB_NATIVE,    // the entry of a native
    STUB_EXIT,
    STUB_COUNT
} Stub;

typedef struct CompiledUnit CompiledUnit;

typedef struct {
    uint64_t value;
    Frame *frame; // the native's, or NULL if an exception is pending
} NativeReturn;

// What the stubs call.
typedef struct {
    // `saved` has a word for each Location.
    void (*exit)(Thread *t, CompiledUnit *unit, uint32_t number, const uint64_t *saved, Value *slots);
    NativeReturn (*native)(Thread *t, Code *code, Frame *caller, Value *slots, const uint8_t *return_address);
} StubCallees;

MachineCode target_make_stubs(const StubCallees *callees, uint32_t offsets[STUB_COUNT]);

typedef struct {
    const Layout *layout;
    const uint8_t *const *stubs;
    CompiledUnit *unit;
} Linkage;

// Its entry is at its start. `exits` gets a growable array of those that it has, by their numbers.
MachineCode target_emit(IrGraph *graph, const Linkage *linkage, IrExit ***exits);

void target_disassemble(const uint8_t *code, uint32_t size, FILE *out);
