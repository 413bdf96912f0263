// Native libraries: JNI, and the foreign function API. C itself runs behind the door (vm/host/foreign/c_code.h), and
// this folder does what its events ask for. So it does the same in a replay, where it trusts none of them.
//
// Unless it says otherwise, each function may collect and switch threads, and fails with an exception pending. It may
// also end the run: C can crash, call `exit`, or misuse JNI.
#pragma once

#include "vm/model/graph.h"
#include "vm/runtime/binding.h"

// What vm/natives makes for it. Each returns NULL with an exception pending.
typedef struct {
    Object *(*reflect_field)(Thread *t, const Field *field);
    Object *(*reflect_executable)(Thread *t, const Method *method);
    Object *(*direct_buffer)(Thread *t, uint64_t address, int32_t size);
} ForeignUpcalls;

// ---- For the other layers. None of these six collects or switches threads.

// Sets vm->foreign. The caller keeps the table.
void foreign_create(Vm *vm, const ForeignUpcalls *upcalls);
void foreign_free(Vm *vm);
void foreign_thread_end(Thread *t);
void foreign_thread_free(Thread *t);
// Global and local references; and weak ones, of which the visitor clears those that are dead.
void foreign_walk_roots(Vm *vm, RootWalker *walker);
void foreign_visit_weak_roots(Vm *vm, RootVisitor *visitor);

// After HOST_SIGNAL_C_THREAD: gives each thread that asks to attach a Java thread.
void foreign_admit_threads(Thread *t);

// ---- Libraries

// Returns its handle. If there is none, it returns 0, and throws only if the library `is_required`.
uint64_t foreign_open_library(Thread *t, const char *path, bool is_required);
void foreign_close_library(Thread *t, uint64_t library);
// Runs its JNI_OnLoad, which finds classes through `loader`, and returns the version of JNI that it uses. On failure
// it closes the library.
int32_t foreign_start_library(Thread *t, uint64_t library, const char *path, Loader *loader);
// Runs its JNI_OnUnload.
void foreign_stop_library(Thread *t, uint64_t library);
// The address, or 0. Never collects or throws.
uint64_t foreign_find_symbol(Vm *vm, uint64_t library, const char *name);

// Frees what a library has taken with malloc. Returns false, and does nothing, if the address cannot be such.
bool foreign_free_memory(Thread *t, uint64_t address);

// Runs a native method that Tenure has no function for. Returns false, with nothing pending, if no library has one.
bool foreign_call_native(Thread *t, const NativeArgs *args, Value *result);

// ---- java.lang.foreign. Java has assigned the registers, as arrays of VMStorage.

// Returns what a NativeEntryPoint is to hold. Never collects, unless it throws.
int64_t downcall_open(Thread *t, const Object *argument_places, const Object *result_places);
void downcall_close(Vm *vm, int64_t id);
// The native method that stands for MethodHandle.linkToNative with this descriptor.
Method *downcall_method(Thread *t, const Symbol *descriptor);

// Returns the address of a C function that calls the method handle, or 0. Never collects, unless it throws.
uint64_t upcall_open(Thread *t, Object *target, const Object *argument_places, const Object *result_places);
// False if no such function is open. Never collects or throws.
bool upcall_close(Thread *t, uint64_t address);
