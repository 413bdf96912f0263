// The points at which a higher layer can listen to the run. Each is NULL while nobody listens.
// They are set before the first method is translated, since translated code calls only those that are there.
#pragma once

#include "schemas/words.h"
#include "vm/model/value.h"

typedef struct {
    // These come before the deed, with the top frame current, and may switch threads. See vm/probes.
    void (*before_access)(Thread *t); // to a field or an element, whose operands are on the stack
    void (*before_unsafe_access)(Thread *t, Handle object, uint64_t offset,
                                 bool writes); // with no object: native memory
    void (*before_initialization)(Thread *t, const Class *cls);
    void (*before_monitor)(Thread *t, Handle object); // that the thread does not hold yet

    // These only look. They never collect or switch threads.
    void (*before_bytecode)(Thread *t);                          // in a method that is translated with WATCH_BYTECODES
    bool (*wants_bytecodes)(const Vm *vm, const Method *method); // if it is set, only such methods are
    void (*at_alarm)(Thread *t);                                 // see scheduler_set_alarm
    void (*at_throw)(Thread *t); // its exception is pending, and no frame has been popped since C ran
    void (*at_linked)(Thread *t, Class *cls);
    void (*at_thread_start)(Thread *t); // it runs, and has no frame yet
    void (*at_thread_end)(Thread *t);   // it has none left
    void (*at_switch)(Thread *from, Thread *to, SwitchReason reason);
    void (*at_timeout)(Thread *t, int64_t deadline); // it is about to block until then
    void (*at_uncaught)(Thread *t, const Object *exception);
} Probes;
