// Running Java for the user. That happens in a copy of the process, which is dropped before the run goes on, so the
// past cannot change. A copy has only the stopped thread, and nothing of the outside but the JDK's classes.
#pragma once

#include "support/error.h"
#include "vm/debugger/engine/debugger.h"

// Returns true in the copy, where d->event.thread may call Java. The original follows it with copy_await.
bool copy_begin(Debugger *d);
// The copy's answer, which the caller frees. On failure the copy is gone.
bool copy_await(Debugger *d, Message *answer, Error *err);
// Puts a further question to a copy that has answered.
bool copy_ask(Debugger *d, const uint8_t *bytes, size_t size, Message *answer, Error *err);
// Does nothing if there is none.
void copy_drop(Debugger *d);

// In the copy. The first returns the next question, which the caller frees.
Message copy_answer(Debugger *d, const void *bytes, size_t size);
_Noreturn void copy_fail(Debugger *d, const char *why);

static inline bool debugger_is_copy(const Debugger *d) { return d->errand.kind == ERRAND_CALL; }
// An object's id, or 0 for NULL. In a copy the object is kept from then on.
uint64_t debugger_name_object(Debugger *d, Object *object);
