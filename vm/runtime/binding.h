// Binding methods to the C functions that implement them. vm/natives supplies the tables.
#pragma once

#include "schemas/rules.h"
#include "support/string_list.h"
#include "vm/model/code.h"
#include "vm/model/vm.h"

// The arguments of a native method, which lie in its frame; read them with the functions in vm/natives/native.h.
struct NativeArgs {
    Value *slots;
    const uint16_t *parameter_slots;
    Method *method;
};

// Which updates of its releases declare a method. A test holds each entry to it.
typedef enum { IN_EVERY_UPDATE, IN_SOME_UPDATES } Presence;

// A table of these ends with {0}.
typedef struct {
    const char *name, *descriptor;
    NativeFunction *function;     // for a native method
    IntrinsicFunction *intrinsic; // for any method, native or not; tried first
    Rules rules;                  // the entry counts only in a run that follows all of these
    Releases releases;            // and only on these
    Presence presence;
} Native;

// A table of these ends with {0}. A class may stand in several.
typedef struct {
    const char *class_name;
    const Native *natives;
    Releases releases;
    Rules unless; // it does not count in a run that follows any of these
} NativeClass;

typedef struct {
    const NativeClass *const *families; // ends with NULL
    void (*create)(Vm *vm);             // sets vm->natives
    void (*start)(Thread *t);           // once the class library is up, before the program; may leave an exception
    void (*destroy)(Vm *vm);
    // As foreign_call_native and downcall_method.
    bool (*call_unbound)(Thread *t, const NativeArgs *args, Value *result);
    Method *(*downcall)(Thread *t, const Symbol *descriptor);
} NativeLibrary;

void binding_create(Vm *vm, const NativeLibrary *library);
// Takes over the list: the prefixes that agents give the natives which they wrap, in the order of the transformers.
void binding_set_prefixes(Vm *vm, StringList prefixes);
// The method that wraps a native with such prefixes, and whose name the native is bound by; or NULL.
const Method *binding_wrapper(const Vm *vm, const Method *native);
// The function and the intrinsic of a method of the JDK; either or both may be NULL.
Native binding_find(const Vm *vm, const Method *method);
// These two pass on to the NativeLibrary, and may collect and switch threads.
bool binding_call_unbound(Thread *t, const NativeArgs *args, Value *result);
Method *binding_downcall(Thread *t, const Symbol *descriptor);
