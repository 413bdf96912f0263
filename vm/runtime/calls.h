// Calling Java from C. Every call may collect and switch threads. If the method throws, the exception is left pending
// and the result is zero. None may start with an exception pending.
#pragma once

#include "vm/model/vm.h"

// One for each parameter, whatever its width; the receiver comes first.
typedef struct {
    Handle handle; // of a reference; its slot is NULL for a primitive
    Value value;
    BasicType type; // TYPE_INT for all that is narrower
} Argument;

static inline Argument pass_ref(Handle handle) { return (Argument){.handle = handle, .type = TYPE_REFERENCE}; }
static inline Argument pass_null(void) { return (Argument){.value = value_none(), .type = TYPE_REFERENCE}; }
static inline Argument pass_int(int32_t i) { return (Argument){.value = value_int(i), .type = TYPE_INT}; }
static inline Argument pass_long(int64_t j) { return (Argument){.value = value_long(j), .type = TYPE_LONG}; }
static inline Argument pass_class(Class *cls) { return pass_ref((Handle){&cls->mirror}); }

typedef struct {
    const Argument *items;
    size_t count;
} ArgumentList;
#define ARGUMENT_LIST(...) \
    ((ArgumentList){(const Argument[]){__VA_ARGS__}, sizeof((const Argument[]){__VA_ARGS__}) / sizeof(Argument)})

// Runs exactly this method. Its class is linked, and initialized or being initialized.
Value call_method(Thread *t, Method *method, const Argument *args);
// Runs the method that the receiver, which is not null, has for this one of a class or interface.
Value call_virtual(Thread *t, Method *method, const Argument *args);

// For virtual threads. Either of the last two may end with STACK_SUSPENDED pending, and the frames still there.

// Translates it if need be. False with an exception pending.
bool method_prepare(Thread *t, Method *method);
// Calls a static method that has been prepared, as the first on its stack.
void call_on_empty_stack(Thread *t, Method *method, const Argument *args);
// Goes on after the instruction that left STACK_SUSPENDED pending, or with the exception that is pending now.
void call_resume(Thread *t);

// Initializes the class of a method listed in jdk_names.def, and calls it: virtually, where that applies.
// It asserts that the number and the types of the arguments are those of the descriptor.
Value call_jdk(Thread *t, JdkMethod id, ArgumentList args);
// Makes an instance with a constructor listed there; `args` leaves out the receiver. NULL if it throws.
Object *construct_jdk(Thread *t, JdkMethod id, ArgumentList args);
#define CALL_JDK(t, method, ...) call_jdk(t, METHOD_##method, ARGUMENT_LIST(__VA_ARGS__))
#define CONSTRUCT_JDK(t, constructor, ...) construct_jdk(t, METHOD_##constructor, ARGUMENT_LIST(__VA_ARGS__))

// The same with any constructor of a class that can be instantiated.
Object *construct(Thread *t, Method *constructor, const Argument *args);
