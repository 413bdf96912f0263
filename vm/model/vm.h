// One virtual machine. vm/boot/lifecycle.c makes it; each part keeps its own state behind its pointer.
#pragma once

#include "support/containers.h"
#include "vm/model/jdk_names.h"
#include "vm/model/loader.h"
#include "vm/model/probes.h"
#include "vm/model/thread.h"
#include "vm/options/release.h"

typedef struct Options Options;
typedef struct Host Host;
typedef struct Heap Heap;
typedef struct Scheduler Scheduler;
typedef struct JavaThreads JavaThreads;
typedef struct Monitors Monitors;
typedef struct Exploration Exploration;
typedef struct Tracker Tracker;
typedef struct Runtime Runtime;
typedef struct Interpreter Interpreter;
typedef struct Compiler Compiler;
typedef struct Inspector Inspector;
typedef struct Instrumentation Instrumentation;
typedef struct Foreign Foreign;
typedef struct NativeState NativeState;

enum { CARD_SHIFT = 9, CARD_GROUP_SHIFT = 16, CARD_DIRTY = 1, OBJECT_ALIGNMENT = 8, COMPRESSED_SHIFT = 3 };

// Where objects lie and how they are laid out. heap_create sets it, once.
typedef struct {
    uintptr_t base; // a stored reference is an offset from here, shifted if compressed; no object lies at offset 0
    uint8_t *cards; // the card of an address is cards[(uintptr_t)address >> CARD_SHIFT]
    uint8_t *card_groups; // likewise with CARD_GROUP_SHIFT: dirty if any of its cards may be
    bool compressed_references;
    uint32_t reference_size;  // 4 or 8
    uint32_t header_size;     // 8 (compact), 12 or 16; an array's length follows
    uint32_t byte_array_base; // 12 to 24; see array_base
    uint64_t reserved_size;   // no object lies this far from `base`, or farther
    const uint8_t *old_start; // the young generation lies below
} Layout;

// The base is 0 where that can be had, so C may not do this with pointers.
static inline uint8_t *heap_address(const Layout *layout, uint64_t offset) {
    return (uint8_t *)(layout->base + offset);
}
static inline uint64_t heap_offset(const Layout *layout, const void *address) {
    return (uintptr_t)address - layout->base;
}

// Read it through clock.h.
typedef struct {
    uint64_t tick_limit; // the tick at which the running thread's budget is 0
    bool is_real;
    int64_t untimed_nanos; // the uptime that is not counted in ticks: all of it, once the clock is real
    int64_t date_shift;    // from the uptime to the date
    int64_t date_shown;    // the latest that Java has read, or INT64_MIN
} Clock;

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
    VmPhase phase;          // PHASE_PROGRAM starts with the main class's initialization
    int32_t release_wanted; // the newest release of Java that a class was refused for needing, or 0
    bool may_redefine;      // an agent that can redefine classes has been loaded

    uint64_t instance_mark; // the prototype mark of a class of instances that is defined now
    Object ***roots;        // growable array: the VM's own. Each slot is allocated by itself, so that it never moves

    Clock clock;
    Thread *current_thread;   // NULL before and after the run
    Thread **threads;         // growable array: the live ones, in an order that only the run decides
    Thread **shelved_threads; // the same, for the unmounted ones that are no roots; they are not in `threads`
    Thread **threads_by_id;   // growable array; NULL at 0 and for those that have ended
    uint32_t still_depth;     // see invariants.h
    Probes probes;
    struct AccessListener **access_listeners; // growable array, of vm/probes

    const Options *options;
    const JavaRelease *release; // that of the options
    Host *host;
    struct Recorder *recorder; // NULL under `run`
    Heap *heap;
    Scheduler *scheduler;
    JavaThreads *java_threads;
    Monitors *monitors;
    Exploration *exploration; // NULL unless the schedule or the command explores
    Tracker *tracker;         // NULL under `run`, and for a light recording
    Runtime *runtime;
    Interpreter *interpreter;
    Instrumentation *instrumentation; // NULL until an agent is loaded or a process attaches
    Foreign *foreign;
    Compiler *compiler; // NULL if all code is interpreted
    NativeState *natives;
    struct Debugger *debugger; // NULL except under `tenure debug`
    struct Races *races;       // NULL unless races are looked for
    Inspector *inspector;      // NULL unless a replay is to stop
};

// NULL if it has ended or never was.
static inline Thread *thread_by_id(const Vm *vm, uint64_t id) {
    return id < arrlenu(vm->threads_by_id) ? vm->threads_by_id[id] : NULL;
}

// All live threads, shelved or not.
static inline size_t thread_count(const Vm *vm) { return arrlenu(vm->threads) + arrlenu(vm->shelved_threads); }
static inline Thread *thread_at(const Vm *vm, size_t ordinal) {
    return ordinal < arrlenu(vm->threads) ? vm->threads[ordinal] : vm->shelved_threads[ordinal - arrlenu(vm->threads)];
}

// Whether it is never unloaded.
static inline bool class_is_permanent(const Class *cls) { return cls->loader->is_builtin && !cls->is_weak; }

static inline Module *class_module(const Vm *vm, const Class *cls) {
    return cls->package ? cls->package->module : vm->java_base;
}

// Whether it is an accessor generated for reflection, which no rule or verifier applies to.
static inline bool class_is_reflection_accessor(const Vm *vm, const Class *cls) {
    const Class *magic = vm->jdk.classes[CLASS_MagicAccessorImpl];
    return magic && class_is_subtype(cls, magic);
}

enum { METHOD_ID_BITS = 44 };

// A number that names a method, for keeping in the heap. Whoever keeps it also keeps the owner's mirror.
static inline int64_t method_id(const Method *method) { return (int64_t)method->owner->id << 16 | method->index; }
// The same for keeping with a bci: it names the method as it is now, and so an obsolete one after a redefinition.
static inline int64_t method_edition_id(const Method *method) {
    return (int64_t)(method->edition->number + 1) << METHOD_ID_BITS | method_id(method);
}
// These two take either kind. The class is NULL if it has been unloaded.
static inline Class *class_by_method_id(const Vm *vm, int64_t id) {
    return vm->classes[(id & ((INT64_C(1) << METHOD_ID_BITS) - 1)) >> 16];
}
static inline Method *method_by_id(const Vm *vm, int64_t id) {
    const Class *cls = class_by_method_id(vm, id);
    const int64_t edition = id >> METHOD_ID_BITS;
    return &(edition ? cls->editions[edition - 1]->methods : cls->methods)[id & 0xffff];
}
