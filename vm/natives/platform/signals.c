// jdk.internal.misc.Signal. The scheduler hears of a caught signal from host_poll, and has Java dispatch it.
#include "vm/host/poll.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

static Value find_signal(Thread *t, const NativeArgs *args) {
    SCOPED char *name = arg_text(t, args, 0);
    return value_int(name ? host_signal_number(name) : -1);
}

static Value handle_signal(Thread *t, const NativeArgs *args) {
    int64_t action = arg_long(args, 1);
    if (action < HOST_SIGNAL_DEFAULT || action > HOST_SIGNAL_CATCH) return value_long(-1);
    int32_t previous = host_signal_set(t->vm->host, arg_int(args, 0), (HostSignalAction)action);
    return value_long(previous < 0 ? -1 : previous);
}

static Value raise_signal(Thread *t, const NativeArgs *args) {
    host_signal_raise(t->vm->host, arg_int(args, 0));
    return value_none();
}

static const Native signal_natives[] = {
    NATIVE("findSignal0", NULL, find_signal),
    NATIVE("handle0", "(IJ)J", handle_signal),
    NATIVE("raise0", "(I)V", raise_signal),
    {0},
};

const NativeClass signals_family[] = {{"jdk/internal/misc/Signal", signal_natives}, {0}};
