// WatchService, on inotify.
#include "vm/host/events.h"
#include "vm/host/sockets.h"
#include "vm/natives/library.h"
#include "vm/natives/nio/unix_exception.h"
#include "vm/scheduler/scheduler.h"

#include <sys/inotify.h>

CONSTANT_NATIVE(event_size, sizeof(struct inotify_event))

static Value event_offsets(Thread *t, const NativeArgs *args) {
    (void)args;
    const int32_t offsets[] = {offsetof(struct inotify_event, wd), offsetof(struct inotify_event, mask),
                               offsetof(struct inotify_event, cookie), offsetof(struct inotify_event, len),
                               offsetof(struct inotify_event, name)};
    return value_ref(int_array_of(t, offsets, COUNT_OF(offsets)));
}

static Value watch_open(Thread *t, const NativeArgs *args) {
    (void)args;
    return unix_int(t, host_watch_open(t->vm->host));
}

static Value watch_add(Thread *t, const NativeArgs *args) {
    uint32_t mask = (uint32_t)arg_int(args, 2);
    return unix_int(t, host_watch_add(t->vm->host, arg_int(args, 0), arg_native_text(t, args, 1), mask));
}

static Value watch_remove(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_watch_remove(t->vm->host, arg_int(args, 0), arg_int(args, 1)));
}

static Value configure_blocking(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_set_nonblocking(t->vm->host, arg_int(args, 0), !arg_bool(args, 1)));
}

static Value socket_pair(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_socket_pair(t->vm->host, ARRAY_ELEMENTS(int32_t, t->vm, arg_object(args, 0))));
}

static Value await_either(Thread *t, const NativeArgs *args) {
    HostWait waits[] = {{.id = arg_int(args, 0), .events = POLLIN}, {.id = arg_int(args, 1), .events = POLLIN}};
    return value_int(scheduler_await_outside(t, waits, COUNT_OF(waits), HOST_FOREVER));
}

static const Native watch_natives[] = {
    NATIVE("eventSize", "()I", event_size),
    NATIVE("eventOffsets", "()[I", event_offsets),
    NATIVE("inotifyInit", "()I", watch_open),
    NATIVE("inotifyAddWatch", "(IJI)I", watch_add),
    NATIVE("inotifyRmWatch", "(II)V", watch_remove),
    NATIVE("configureBlocking", "(IZ)V", configure_blocking),
    NATIVE("socketpair", "([I)V", socket_pair),
    NATIVE("poll", "(II)I", await_either),
    {0},
};

const NativeClass watch_service_family[] = {NATIVE_CLASS("sun/nio/fs/LinuxWatchService", watch_natives), {0}};
