// Calling Java from C. Every call may collect and switch threads. If the method throws, the exception is left pending
// and the result is zero. None may start with an exception pending.
#pragma once

#include "vm/model/vm.h"

// One for each parameter, whatever its width; the receiver comes first.
typedef struct {
    Handle handle; // of a reference; its slot is NULL for a primitive
    Value value;
} Argument;

static inline Argument pass_ref(Handle handle) { return (Argument){.handle = handle}; }
static inline Argument pass_null(void) { return (Argument){.value = value_none()}; }
static inline Argument pass_value(Value primitive) { return (Argument){.value = primitive}; }
static inline Argument pass_int(int32_t i) { return pass_value(value_int(i)); }
static inline Argument pass_long(int64_t j) { return pass_value(value_long(j)); }
static inline Argument pass_class(Class *cls) { return pass_ref((Handle){&cls->mirror}); }

// Runs exactly this method. Its class is linked, and initialized or being initialized.
Value call_method(Thread *t, Method *method, const Argument *args);
// Runs the method that the receiver, which is not null, has for this one of a class or interface.
Value call_virtual(Thread *t, Method *method, const Argument *args);

// Initializes the class of a method listed in jdk_names.def, and calls it: virtually, where that applies.
Value call_jdk(Thread *t, JdkMethod id, const Argument *args);
// Makes an instance with a constructor listed there; `args` leaves out the receiver. NULL if it throws.
Object *construct_jdk(Thread *t, JdkMethod id, const Argument *args);
#define CALL_JDK(t, method, ...) call_jdk(t, METHOD_##method, (const Argument[]){__VA_ARGS__})
#define CONSTRUCT_JDK(t, constructor, ...) construct_jdk(t, METHOD_##constructor, (const Argument[]){__VA_ARGS__})

// The same with any constructor of a class that can be instantiated.
Object *construct(Thread *t, Method *constructor, const Argument *args);
