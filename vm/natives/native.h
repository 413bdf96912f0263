// What a native method is written with.
// A native may collect and switch threads. It fails by leaving an exception pending, and its result is then ignored.
// Work that grows with its arguments must be given to the clock, or a loop that waits for a deadline never ends.
// Its handles are released when it returns. Write a table's entries with NATIVE and INTRINSIC.
#pragma once

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/probes/touch.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/strings.h"
#include "vm/scheduler/clock.h"

// What follows the function sets other members of the entry: `.releases = SINCE_21`, `.presence = IN_SOME_UPDATES`.
#define NATIVE(method, type, c_function, ...) \
    { .name = "" method, .descriptor = "" type, .function = (c_function), __VA_ARGS__ }
#define INTRINSIC(method, type, c_function, ...) \
    { .name = "" method, .descriptor = "" type, .intrinsic = (c_function), __VA_ARGS__ }
// For an intrinsic that earlier releases lacked, and so their traces too.
#define INTRINSIC_UNDER(rule, method, type, c_function) \
    INTRINSIC(method, type, c_function, .rules = UINT64_C(1) << (rule))

// Two entries, for a native whose name ends in 0 since Java 21.
#define NATIVE_SUFFIXED(method, type, c_function) \
    NATIVE(method, type, c_function, .releases = IN_17), NATIVE(method "0", type, c_function, .releases = SINCE_21)
// An entry of a family. It may end with `.releases = ...` too.
#define NATIVE_CLASS(name, table, ...) \
    { .class_name = "" name, .natives = (table), __VA_ARGS__ }

// For a parameter that a function has only because its type says so.
#define IGNORED __attribute__((unused))

// Arguments are counted by parameter, whatever their width. The receiver, if there is one, is 0.
static inline Value *arg_slot(const NativeArgs *args, int32_t n) { return &args->slots[args->parameter_slots[n]]; }
static inline int32_t arg_int(const NativeArgs *args, int32_t n) { return arg_slot(args, n)->i; }
static inline bool arg_bool(const NativeArgs *args, int32_t n) { return arg_slot(args, n)->i != 0; }
static inline int64_t arg_long(const NativeArgs *args, int32_t n) { return arg_slot(args, n)->j; }
// Reads the slot anew, so it is right after a collection too.
static inline Object *arg_object(const NativeArgs *args, int32_t n) { return arg_slot(args, n)->ref; }
static inline Handle arg_handle(const NativeArgs *args, int32_t n) { return (Handle){&arg_slot(args, n)->ref}; }
// What a java.lang.Class that is not null stands for.
static inline Class *arg_class(const Thread *t, const NativeArgs *args, int32_t n) {
    return mirror_class(t->vm, arg_object(args, n));
}
// False with NullPointerException pending if the argument is null.
static inline bool arg_require(Thread *t, const NativeArgs *args, int32_t n) {
    return arg_object(args, n) || throw_plain(t, CLASS_NullPointerException);
}

// For registerNatives, initIDs and the like, whose work Tenure does elsewhere or does not need.
static inline Value native_nothing_to_do(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_none(); }
// For questions that have one answer on this VM.
static inline Value native_true(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_bool(true); }
static inline Value native_false(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_bool(false); }
static inline Value native_zero(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_long(0); }
