// jdk.internal.misc.Signal.
#include "vm/host/poll.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/threads/signals.h"

static Value find_signal(Thread *t, const NativeArgs *args) {
    OWNED_TEXT name = string_to_utf8(t->vm, arg_object(args, 0));
    return value_int(host_signal_number(name));
}

static Value handle_signal(Thread *t, const NativeArgs *args) {
    return value_long(signals_set_action(t->vm, arg_int(args, 0), (int32_t)arg_long(args, 1)));
}

static Value raise_signal(Thread *t, const NativeArgs *args) {
    signals_raise(t->vm, arg_int(args, 0));
    return value_none();
}

static const Native signal_natives[] = {
    NATIVE("findSignal0", "(Ljava/lang/String;)I", find_signal),
    NATIVE("handle0", "(IJ)J", handle_signal),
    NATIVE("raise0", "(I)V", raise_signal),
    {0},
};

const NativeClass signal_family[] = {
    NATIVE_CLASS("jdk/internal/misc/Signal", signal_natives),
    {0},
};
