// One virtual machine. vm/runtime/lifecycle.c makes it; each part keeps its own state behind its pointer.
#pragma once

#include "vm/model/jdk_names.h"
#include "vm/model/loader.h"
#include "vm/model/thread.h"

typedef struct Options Options;
typedef struct Host Host;
typedef struct Heap Heap;
typedef struct Scheduler Scheduler;
typedef struct Monitors Monitors;
typedef struct Tracker Tracker;
typedef struct Runtime Runtime;
typedef struct Interpreter Interpreter;
typedef struct Inspector Inspector;
typedef struct NativeState NativeState;

enum { CARD_SHIFT = 9, CARD_GROUP_SHIFT = 16, CARD_DIRTY = 1, OBJECT_ALIGNMENT = 8, COMPRESSED_SHIFT = 3 };

// Where objects lie and how they are laid out. heap_create sets it, once.
typedef struct {
    uint8_t *base;  // a stored reference is an offset from here, shifted if compressed; no object lies at offset 0
    uint8_t *cards; // the card of an address is cards[(uintptr_t)address >> CARD_SHIFT]
    uint8_t *card_groups; // likewise with CARD_GROUP_SHIFT: dirty if any of its cards may be
    bool compressed_references;
    uint32_t reference_size; // 4 or 8
    uint32_t header_size;    // 12 or 16; an array's length follows
    uint32_t array_base;     // 16 or 24
} Layout;

typedef enum { PHASE_EARLY, PHASE_LIBRARY, PHASE_MODULES, PHASE_PROGRAM, PHASE_SHUTDOWN } VmPhase;

struct Vm {
    Layout layout;
    Class **classes;      // by id; NULL at 0 and for an unloaded class; the array never moves
    uint32_t class_count; // the next id
    Jdk jdk;
    Class *primitives[TYPE_LIMIT], *primitive_arrays[TYPE_LIMIT]; // by BasicType; TYPE_REFERENCE has Object[]
    Loader **loaders;                                             // growable arrays, by id; NULL once unloaded
    Module **modules;
    Loader *boot_loader;
    Module *java_base;
    SymbolTable *symbols;
    VmPhase phase; // PHASE_PROGRAM starts with the main class's initialization

    const Options *options;
    Host *host;
    Heap *heap;
    Scheduler *scheduler;
    Monitors *monitors;
    Tracker *tracker; // NULL under `run`
    Runtime *runtime;
    Interpreter *interpreter;
    NativeState *natives;
    Inspector *inspector; // NULL unless a replay is to stop
};

static inline Module *class_module(const Vm *vm, const Class *cls) {
    return cls->package ? cls->package->module : vm->java_base;
}

// A number that names a method, for keeping in the heap. Whoever keeps it also keeps the owner's mirror.
static inline int64_t method_id(const Method *method) { return (int64_t)method->owner->id << 16 | method->index; }
static inline Method *method_by_id(const Vm *vm, int64_t id) { return &vm->classes[id >> 16]->methods[id & 0xffff]; }
