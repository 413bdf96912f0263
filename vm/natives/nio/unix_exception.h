// How the natives of sun.nio.fs fail.
#pragma once

#include "vm/natives/io/support.h"

// If `result` is a failure, throws sun.nio.fs.UnixException and returns false. May collect.
static inline bool unix_check(Thread *t, int64_t result) {
    if (result >= 0) return true;
    if (thread_has_exception(t)) return false;
    Object *exception = CONSTRUCT_JDK(t, UnixException_of_errno, pass_int((int32_t)-result));
    if (exception) t->exception = exception;
    return false;
}

// For a native that returns an int, or nothing.
static inline Value unix_int(Thread *t, int64_t result) {
    return unix_check(t, result) ? value_int((int32_t)result) : value_none();
}

// For a native that returns text as a byte[].
static inline Value unix_bytes(Thread *t, int32_t status, const char *text) {
    return unix_check(t, status) ? value_ref(bytes_of_text(t, text)) : value_none();
}
