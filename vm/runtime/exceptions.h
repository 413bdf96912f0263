// Raising Java exceptions from C. Each function that throws leaves an exception pending: the one asked for, or else one
// that arose while making it. They may collect, and return false so that a caller can end with `return throw_...`.
#pragma once

#include "vm/classfile/classfile.h"
#include "vm/model/vm.h"

// The message is UTF-8.
bool throw_new(Thread *t, JdkClass cls, const char *format, ...) __attribute__((format(printf, 3, 4), cold));
// With no message.
bool throw_plain(Thread *t, JdkClass cls) __attribute__((cold));
// For a class of the boot loader that only one place throws, such as "java/net/BindException". `message` may be NULL.
bool throw_named(Thread *t, const char *class_name, const char *message) __attribute__((cold));
// Replaces the pending exception by a new one that has it as its cause. With a NULL message it uses the constructor
// that takes only a Throwable.
bool throw_wrapped(Thread *t, JdkClass cls, const char *message) __attribute__((cold));

// These two run no Java code. With one of the heap's or metaspace's own messages, the first allocates nothing.
// It does not act on the -XX flags.
bool throw_out_of_memory(Thread *t, const char *message) __attribute__((cold));
bool throw_stack_overflow(Thread *t) __attribute__((cold));
// Sets aside the errors that throw_out_of_memory uses.
void exceptions_reserve(Thread *t);

// Makes a Throwable without throwing it. `message` may hold NULL. NULL with an exception pending.
Object *exception_new(Thread *t, Class *cls, Handle message);

// These never collect.
bool exception_is(const Thread *t, JdkClass cls);
// Returns the pending exception, which is then no longer pending.
Object *exception_take(Thread *t);
