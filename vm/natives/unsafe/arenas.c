// Closing a shared arena. Its memory must not be freed under a thread that was preempted inside an access to it.
#include "support/containers.h"
#include "vm/model/frame.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/scheduler/scheduler.h"

// Whether `thread` is in a method of ScopedMemoryAccess that holds the session, which is argument 1.
static bool is_inside_access(const Thread *thread, const NativeArgs *args) {
    RootSearch search = root_search_for(arg_object(args, 1));
    const Frame *callee = NULL;
    for (Frame *frame = thread->stack.frame; frame && frame->code; callee = frame, frame = frame->caller)
        if (frame->code->method->owner == args->method->owner) frame_visit_references(frame, callee, &search.visitor);
    return search.found;
}

// The first other thread from id `least` on that is inside an access, or NULL.
static const Thread *next_inside_access(const Thread *t, const NativeArgs *args, int64_t least) {
    const Thread *first = NULL;
    for (ptrdiff_t i = 0; i < arrlen(t->vm->threads); i++) {
        const Thread *other = t->vm->threads[i];
        if (other != t && other->id >= least && (!first || other->id < first->id) && is_inside_access(other, args))
            first = other;
    }
    return first;
}

static Value close_unless_in_use(Thread *t, const NativeArgs *args) {
    return value_bool(!next_inside_access(t, args, 0));
}

// Java has marked the session closed, so an access that starts from now on fails by itself. Each thread need therefore
// be seen outside one only once.
static Value close_after_accesses(Thread *t, const NativeArgs *args) {
    int64_t least = 0;
    for (const Thread *user; (user = next_inside_access(t, args, least));) {
        least = user->id;
        scheduler_yield(t);
    }
    return value_none();
}

static const Native scoped_memory_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("closeScope0",
           "(Ljdk/internal/misc/ScopedMemoryAccess$Scope;"
           "Ljdk/internal/misc/ScopedMemoryAccess$Scope$ScopedAccessError;)Z",
           close_unless_in_use, .releases = IN_17),
    NATIVE("closeScope0", "(Ljdk/internal/foreign/MemorySessionImpl;)Z", close_unless_in_use, .releases = IN_21),
    NATIVE("closeScope0",
           "(Ljdk/internal/foreign/MemorySessionImpl;Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V",
           close_after_accesses, .releases = SINCE_25),
    {0},
};

const NativeClass arenas_family[] = {NATIVE_CLASS("jdk/internal/misc/ScopedMemoryAccess", scoped_memory_natives), {0}};
