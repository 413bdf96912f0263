// A translated method: register-style cells whose operands are slots of the frame.
#pragma once

#include "vm/classfile/body.h"
#include "vm/model/class.h"

typedef struct NativeArgs NativeArgs;
typedef Value NativeFunction(Thread *t, const NativeArgs *args);
// Does a library method's work in C, on its argument slots. It never allocates, throws or switches threads: it returns
// false instead, having changed nothing, and the method's own code runs.
typedef bool IntrinsicFunction(Thread *t, const Value *args, Value *result);

// An instruction is one cell, or more if it needs room for what it resolved: see vm/interpreter/operations.def.
typedef union Cell Cell;
union Cell {
    struct {
        const void *handler;
        uint16_t a, b;
        union {
            int32_t wide; // a constant, a field offset, or a jump's distance in bytes
            struct {
                uint16_t c, d;
            };
        };
    };
    struct {
        union {
            Class *cls;
            Code *code;
            Method *method;
            const int32_t *table;
            uint64_t *counter;
            NativeFunction *native;
            IntrinsicFunction *intrinsic;
            uint64_t constant;
        };
        uint32_t cached_class_id;
        int32_t index;
    };
};

// What is known about the frame just before the cell with the same index runs.
typedef struct {
    uint32_t map;         // the first of its reference map's words in Code.maps
    int32_t instruction;  // index in the Body; -1 on entry
    uint16_t bci, scope;  // index into Code.scopes
    uint16_t stack_depth; // slots of the operand stack
    uint16_t pool_index;  // the instruction's operand, if it names a constant
    uint16_t operation;   // what the cell does now, if an instruction starts there: an Operation of vm/interpreter
    uint8_t opcode;
    bool has_map; // else C code never sees the frame here
} Point;

typedef struct {
    int32_t start, end; // instructions of the Body
    uint32_t target;    // cell
    uint16_t catch_type, scope;
} CodeHandler;

// How closely a translation lets the run be watched, as a set of bits.
typedef enum {
    WATCH_PLAIN = 1,                   // one instruction for each bytecode, so that the frame is as the JVMS has it
    WATCH_ACCESSES = 2 | WATCH_PLAIN,  // it calls Probes.before_access
    WATCH_BYTECODES = 4 | WATCH_PLAIN, // it calls Probes.before_bytecode
    WATCH_MEMORY = 8 | WATCH_PLAIN,    // it calls Probes.at_entry, at_access and at_constructor_end
} CodeWatch;

static inline bool watch_includes(CodeWatch watch, CodeWatch wanted) { return (watch & wanted) == wanted; }

struct Code {
    uint32_t local_slots; // a frame is these, then its Frame, then stack_slots
    uint32_t stack_slots;
    uint32_t added_slots; // in optimised code, the first stack_slots are more locals, and the operand stack follows
    CodeWatch watch;
    // Calls and turns of its loops in the interpreter count these down. Below 0, each is offered to the compiler.
    int64_t calls_left, turns_left;
    const uint8_t *entry;          // where compiled code calls it
    struct Dossier *compiler;      // that folder's, or NULL
    struct CodeTracking *tracking; // one block of vm/tracking, or NULL
    Method *method;                // an obsolete copy once its class has been redefined
    Point *points;                 // these two lie after the cells, in the same block
    uint64_t *maps;                // bit n stands for Frame.slots[n]; the bits of the Frame itself are clear
    CodeHandler *handlers;         // growable arrays
    Scope *scopes;
    int32_t **tables;
    uint32_t map_words;
    uint32_t cell_count;
    bool is_synchronized, enters_monitors;
    uint16_t *parameter_slots; // of a native: where each parameter lies
    // NULL unless its Body is another than body_decode gives: see vm/interpreter/optimized.h.
    struct Optimization *optimization;
    struct Migration *migration; // NULL unless it was replaced while frames ran it: see vm/interpreter/migration.h
    Cell cells[];                // cells[0] stands for "on entry" and never runs
};

// Both give an obsolete method if its class has been redefined since.
Method *scope_method(const Vm *vm, const Scope *scope);
Method *code_scope_method(const Vm *vm, const Code *code, uint16_t scope);
