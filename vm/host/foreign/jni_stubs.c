// The functions that a JNIEnv points to. Each only hands its arguments to the VM, and its reply to C.
#include "vm/host/foreign/state.h"

#include <stdarg.h>
#include <string.h>

static uint64_t ask(const CThread *env, JniFunction function, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    CThread *self = c_thread_self();
    if (UNLIKELY(env != self || !self || !self->is_in_c)) {
        if (endings_vm_has_finished()) return 0; // as from a library's destructor
        c_side_end_run((CEvent){.kind = C_WRONG_ENV, .words = {function}});
    }
    self->event = (CEvent){C_JNI, function, {a, b, c, d}, 0};
    return c_side_ask(self);
}

typedef uint64_t TYPE_OF_WORD;
typedef float TYPE_OF_FLOAT;
typedef double TYPE_OF_DOUBLE;

typedef union {
    uint64_t WORD;
    float FLOAT;
    double DOUBLE;
} Bits;

// A function with fewer arguments reads registers that hold anything, and the VM ignores those.
#define STUB_WORD(name, result)                                                                         \
    static TYPE_OF_##result stub_##name(CThread *env, uint64_t a, uint64_t b, uint64_t c, uint64_t d) { \
        return (Bits){ask(env, JNI_##name, a, b, c, d)}.result;                                         \
    }
#define STUB_JVALUES STUB_WORD
#define STUB_ENDING_IN(name, last)                                                    \
    static void stub_##name(CThread *env, uint64_t a, uint64_t b, TYPE_OF_##last c) { \
        Bits bits = {0};                                                              \
        bits.last = c;                                                                \
        ask(env, JNI_##name, a, b, bits.WORD, 0);                                     \
    }
#define STUB_FLOAT(name, result) STUB_ENDING_IN(name, FLOAT)
#define STUB_DOUBLE(name, result) STUB_ENDING_IN(name, DOUBLE)
#define ASK_WITH_LIST(result, last, ...)   \
    va_list list;                          \
    va_start(list, last);                  \
    const Bits reply = {ask(__VA_ARGS__)}; \
    va_end(list);                          \
    return reply.result
#define STUB_DOTS_3(name, result)                                                    \
    static TYPE_OF_##result stub_##name(CThread *env, uint64_t a, uint64_t b, ...) { \
        ASK_WITH_LIST(result, b, env, JNI_##name, a, b, (uintptr_t)&list, 0);        \
    }
#define STUB_DOTS_4(name, result)                                                                \
    static TYPE_OF_##result stub_##name(CThread *env, uint64_t a, uint64_t b, uint64_t c, ...) { \
        ASK_WITH_LIST(result, c, env, JNI_##name, a, b, c, (uintptr_t)&list);                    \
    }

#define JNI(name, handler, type, words, form, result) STUB_##form(name, result)
#include "vm/host/foreign/jni_functions.def"

const void *const jni_table[] = {
    NULL, NULL, NULL, NULL, // reserved
#define JNI(name, ...) (const void *)stub_##name,
#include "vm/host/foreign/jni_functions.def"
};

const uint8_t jni_word_counts[JNI_FUNCTION_COUNT] = {
#define JNI(name, handler, type, words, ...) words,
#include "vm/host/foreign/jni_functions.def"
};
