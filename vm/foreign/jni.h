// What the handlers of JNI's functions are written with. A handler may collect and switch threads, and its handles are
// released when it returns. It starts with no exception pending, and one that it leaves becomes the frame's.
#pragma once

#include "vm/foreign/state.h"

typedef struct {
    Thread *t;
    CFrame *frame;
    const char *subject; // for messages: the function's name
    JniFunction function;
    BasicType type;   // see jni_functions.def
    bool has_jvalues; // rather than a va_list
    const uint64_t *words;
} JniCall;

typedef uint64_t JniHandler(const JniCall *call);
#define JNI(name, handler, ...) JniHandler jni_##handler;
#include "vm/host/foreign/jni_functions.def"

#define JNI_FAILED ((uint64_t)JNI_ERR)

// ---- Arguments. Whatever is wrong with one is misuse, which ends the run. Only jni_typed collects.

// Completes "FUNCTION is given ".
_Noreturn void jni_refuse(const JniCall *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
// "a java.lang.String, not `wanted`".
_Noreturn void jni_refuse_object(const JniCall *call, const Object *object, const char *wanted);

static inline int32_t jni_int(const JniCall *call, int32_t n) { return (int32_t)call->words[n]; }
Object *jni_object_or_null(const JniCall *call, JniRef ref);
Object *jni_object(const JniCall *call, JniRef ref);
Object *jni_instance(const JniCall *call, JniRef ref, const Class *cls);
Class *jni_class(const JniCall *call, JniRef ref);
// A reference, or null, that fits the field descriptor at `type`. It holds NULL if an exception is pending.
Handle jni_typed(const JniCall *call, JniRef ref, Loader *loader, const char *type);

// A jmethodID or a jfieldID names the class and the member's index.
uint64_t jni_method_id(const Method *method);
uint64_t jni_field_id(const Field *field);
Method *jni_method(const JniCall *call, uint64_t id);
Field *jni_field(const JniCall *call, uint64_t id);

// ---- C's memory

void jni_read(const JniCall *call, uint64_t address, void *bytes, size_t size);
void jni_write(const JniCall *call, uint64_t address, const void *bytes, size_t size);
// The caller frees it.
char *jni_text(const JniCall *call, uint64_t address);

// ---- Replies

static inline JniRef jni_local(const JniCall *call, Object *object) { return ref_new(call->t, REF_LOCAL, object); }
static inline uint64_t jni_reply(const JniCall *call, BasicType type, Value value) {
    return type == TYPE_REFERENCE ? jni_local(call, value.ref) : word_of_value(type, value);
}

// ---- loans.c

// Returns the address of a copy, or 0 with OutOfMemoryError pending. The call's second argument is `isCopy`.
uint64_t loan_open(const JniCall *call, const void *bytes, Loan loan);
// The address is that of an open loan of this type.
Loan loan_find(const JniCall *call, uint64_t address, BasicType type);
void loan_close(Vm *vm, uint64_t address);

// ---- jni_arrays.c

// An array of the call's type, or of any primitives if that is TYPE_VOID.
Object *jni_primitive_array(const JniCall *call, JniRef ref);
