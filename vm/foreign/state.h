// What the files of vm/foreign share. No other folder includes this.
#pragma once

#include "vm/foreign/foreign.h"
#include "vm/foreign/references.h"
#include "vm/host/foreign/c_code.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"

// What a native method runs.
typedef struct {
    uint64_t function;
    const CSignature *signature;
    bool is_brief;
    bool is_downcall; // downcall_method made it, and it has no function of its own
} NativeLink;

// A copy of a string's or an array's elements that C has been lent.
typedef struct {
    BasicType type; // TYPE_VOID for a string
    uint64_t size;
} Loan;

// The loan of a critical region, which has to act as if it were the array itself.
typedef struct {
    uint64_t address;
    JniRef array; // weak
    uint32_t thread_id, depth;
    uint8_t *original; // what was lent; NULL for as long as the array cannot have changed
} CriticalLoan;

struct Foreign {
    const ForeignUpcalls *upcalls;
    bool has_started, has_encoding;
    char *library_names; // for the trace, or NULL
    References references;
    NativeLink *links; // growable array, by Method.native_link - 1
    struct {
        uint64_t key;
        Loan value;
    } * loans;               // map, by address
    CriticalLoan *criticals; // growable array

    struct Registers **downcalls; // growable array, by id - 1; NULL once closed
    struct {
        const Symbol *key;
        Method *value;
    } * downcall_methods; // map, by descriptor
    struct {
        uint64_t key;
        struct Upcall *value;
    } * upcalls_by_id, *upcalls_by_address; // maps
    uint64_t upcalls_opened;
};

// Of a platform thread that has to do with C.
typedef struct ForeignThread {
    int32_t c_thread;
    Locals locals;
    JniRef group; // that a thread of C's own has asked to join, or 0
    bool is_named;
} ForeignThread;

// ---- frames.c

// A stay in C: a call, or the life of an attached thread. It lies on the C stack, inside a scope of handles.
typedef struct {
    Thread *t;
    ForeignThread *thread;
    CCall call;     // its function is 0 for an attached thread
    Loader *loader; // for FindClass; NULL for the system's
    Handle pending; // the exception, for as long as C runs
    size_t scope;   // of its local references
} CFrame;

// False with OutOfMemoryError pending.
bool c_frame_begin(CFrame *frame, Thread *t, Loader *loader);
// Makes the call, serves C meanwhile, and returns its result.
uint64_t c_frame_call(CFrame *frame, CCall call);
// Grants a thread's request to attach, and serves it until it asks to detach.
void c_frame_serve_attached(CFrame *frame);
// Frees its local references, and leaves its exception pending.
void c_frame_end(CFrame *frame);

// ---- endings.c. Each tells why, with the library and the Java method, and ends the run.

_Noreturn void c_misuse(const CFrame *frame, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void c_abort(const CFrame *frame, const char *what);
// For an event that nothing else can serve. The frame has no `thread` if that is not attached.
_Noreturn void c_end_run(const CFrame *frame, const CEvent *event);

// ---- Others

// Before the first use of the door. False with an exception pending; only then may it collect.
bool foreign_start(Thread *t);

// Returns the reply. It may leave an exception pending.
uint64_t jni_perform(CFrame *frame, const CEvent *event);
const char *jni_function_name(JniFunction function);

// With a function of 0, the method is looked up by name at its next call.
void native_link(Vm *vm, Method *method, uint64_t function);
void native_link_downcall(Vm *vm, Method *method);

void criticals_copy_originals(Vm *vm);
// Before Java can change an array that is in a critical region.
static inline void criticals_keep_originals(Vm *vm) {
    if (UNLIKELY(arrlen(vm->foreign->criticals) > 0)) criticals_copy_originals(vm);
}

Value downcall_perform(Thread *t, const NativeArgs *args);
void upcall_perform(CFrame *frame, const CEvent *event);
void upcalls_free(Foreign *foreign);

// A primitive as C passes it in a register, and the reverse. A float is its bits.
static inline uint64_t word_of_value(BasicType type, Value value) {
    return type == TYPE_LONG || type == TYPE_DOUBLE ? value.bits : (uint64_t)(int64_t)value.i;
}

static inline Value value_of_word(BasicType type, uint64_t word) {
    switch (type) {
    case TYPE_BOOLEAN: return value_bool((uint8_t)word != 0);
    case TYPE_BYTE: return value_int((int8_t)word);
    case TYPE_CHAR: return value_int((uint16_t)word);
    case TYPE_SHORT: return value_int((int16_t)word);
    case TYPE_LONG:
    case TYPE_DOUBLE: return (Value){.bits = word};
    default: return value_int((int32_t)word);
    }
}
