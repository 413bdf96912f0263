// The points at which a higher layer can listen to the run. Each is NULL while nobody listens.
// They are set before the first method is translated, since translated code calls only those that are there.
#pragma once

#include "schemas/words.h"
#include "vm/model/value.h"

union Cell;
enum { NOTE_UNWANTED, NOTE_WANTED };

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

    // These show all that the memory model speaks of, and only look. They come at the deed, with no switch in between.
    void (*at_entry)(Thread *t); // the top frame has its arguments, and has done nothing yet
    // The top frame's instruction is linked, and accesses a field or an element. The listener may keep what it likes in
    // the operands of `note`; the probe is called while `note->a` is not NOTE_UNWANTED.
    void (*at_access)(Thread *t, union Cell *note);
    void (*at_constructor_end)(Thread *t, const Object *object);
    void (*at_unsafe_access)(Thread *t, const Object *base, bool writes); // an update reads, and then may write
    void (*at_touch)(Thread *t, const Object *object, uint64_t offset, uint64_t size,
                     bool writes);                                      // see probes/touch.h
    void (*at_monitor)(Thread *t, const Object *object, bool is_taken); // or let go, also around a wait
    void (*at_class_use)(Thread *t, const Class *cls);                  // C has made sure that it is initialized
    void (*at_initializer_end)(Thread *t, const Class *cls);
    void (*at_interrupt_noticed)(Thread *t);
    void (*at_c_boundary)(Thread *t);                       // the thread goes to a library's C code, or comes from it
    void (*at_allocation)(Thread *t, const Object *object); // only if there is a tracker
    // Within a collection, for the listener's weak references: to young objects, or to `all`.
    void (*visit_weak_roots)(Vm *vm, bool all, RootVisitor *visitor);
} Probes;
