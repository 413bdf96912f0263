// Selectors, and the pipes and counters that wake them.
#include "vm/host/events.h"
#include "vm/host/platform.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/scheduler/scheduler.h"

static Value epoll_open(Thread *t, const NativeArgs *args) {
    (void)args;
    return int_or_io_exception(t, host_epoll_open(t->vm->host));
}

// Returns the errno.
static Value epoll_control(Thread *t, const NativeArgs *args) {
    uint32_t events = (uint32_t)arg_int(args, 3);
    return value_int(-host_epoll_control(t->vm->host, arg_int(args, 0), arg_int(args, 1), arg_int(args, 2), events));
}

static int32_t take_events(const Thread *t, const NativeArgs *args) {
    int32_t capacity = arg_int(args, 2);
    Buffer table = native_buffer(arg_long(args, 1), capacity * (int64_t)sizeof(HostEpollEvent));
    uint8_t *events = buffer_bytes(t, table, NATIVE_WRITE);
    int32_t count =
        events ? host_epoll_take(t->vm->host, arg_int(args, 0), (HostEpollEvent *)events, capacity) : -EFAULT;
    return buffer_store(t, table, count * (int64_t)sizeof(HostEpollEvent)) == -EFAULT ? -EFAULT : count;
}

static Value epoll_await(Thread *t, const NativeArgs *args) {
    int32_t count = take_events(t, args), millis = arg_int(args, 3);
    if (count == 0 && millis != 0 && scheduler_await_descriptor(t, arg_int(args, 0), POLLIN, io_timeout(millis))) {
        count = take_events(t, args);
        if (count == 0) return value_int(IO_INTERRUPTED); // another thread took them; Java waits again
    }
    return int_or_io_exception(t, count);
}

static Value poll_table(Thread *t, const NativeArgs *args) {
    int32_t count = arg_int(args, 1);
    Buffer table = native_buffer(arg_long(args, 0), count * (int64_t)sizeof(struct pollfd));
    struct pollfd *entries = (struct pollfd *)buffer_bytes(t, table, NATIVE_UPDATE);
    if (!entries) return int_or_io_exception(t, -EFAULT);
    OWNED HostWait *waits = NEW_ARRAY(HostWait, count + 1);
    for (int32_t i = 0; i < count; i++)
        waits[i] = (HostWait){.id = entries[i].fd, .events = (uint16_t)entries[i].events};
    int32_t ready = scheduler_await_outside(t, waits, (size_t)count, io_timeout(arg_int(args, 2)));
    entries = (struct pollfd *)buffer_bytes(t, table, NATIVE_UPDATE);
    for (int32_t i = 0; entries && i < count; i++) entries[i].revents = (int16_t)waits[i].ready;
    if (entries) buffer_store(t, table, (int64_t)table.size);
    return value_int(ready);
}

static Value counter_open(Thread *t, const NativeArgs *args) {
    (void)args;
    return int_or_io_exception(t, host_counter_open(t->vm->host));
}

static Value write_small(Thread *t, int32_t fd, const void *bytes, size_t size) {
    int64_t count;
    do count = host_write(t->vm->host, fd, bytes, size, HOST_AT_POSITION);
    while (io_wait(t, fd, POLLOUT, &count));
    return value_int((int32_t)io_status(t, count, "java/io/IOException"));
}

static Value counter_set(Thread *t, const NativeArgs *args) {
    return write_small(t, arg_int(args, 0), &(uint64_t){1}, sizeof(uint64_t));
}

static Value write_one(Thread *t, const NativeArgs *args) {
    return write_small(t, arg_int(args, 0), &(uint8_t){(uint8_t)arg_int(args, 1)}, 1);
}

static Value drain(Thread *t, const NativeArgs *args) {
    uint8_t bytes[16];
    int64_t count, total = 0;
    do {
        count = host_read(t->vm->host, arg_int(args, 0), bytes, sizeof bytes, HOST_AT_POSITION);
        if (count > 0) total += count;
    } while (count == sizeof bytes);
    return int_or_io_exception(t, count < 0 && count != -EAGAIN ? count : total > 0);
}

static Value drain_one(Thread *t, const NativeArgs *args) {
    int64_t count = host_read(t->vm->host, arg_int(args, 0), &(uint8_t){0}, 1, HOST_AT_POSITION);
    return int_or_io_exception(t, count == -EAGAIN ? 0 : count);
}

// Returns the reading end in the upper half.
static Value make_pipe(Thread *t, const NativeArgs *args) {
    int32_t ends[2], status = host_pipe(t->vm->host, ends);
    if (status < 0) return long_or_io_exception(t, status);
    for (int i = 0; i < 2; i++) host_set_nonblocking(t->vm->host, ends[i], !arg_bool(args, 0));
    return value_long((int64_t)ends[0] << 32 | ends[1]);
}

static Value configure_blocking(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_set_nonblocking(t->vm->host, arg_descriptor(t, args, 0), !arg_bool(args, 1)));
}

static Value descriptor_value(Thread *t, const NativeArgs *args) { return value_int(arg_descriptor(t, args, 0)); }

static Value set_descriptor_value(Thread *t, const NativeArgs *args) {
    JDK_VALUE(int32_t, t->vm, arg_object(args, 0), FileDescriptor_fd) = arg_int(args, 1);
    return value_none();
}

static Value descriptor_limit(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_int((int32_t)host_number(t->vm->host, HOST_DESCRIPTOR_LIMIT));
}

CONSTANT_NATIVE(event_size, sizeof(HostEpollEvent))
CONSTANT_NATIVE(events_offset, offsetof(HostEpollEvent, events))
CONSTANT_NATIVE(data_offset, offsetof(HostEpollEvent, fd))

static const Native epoll_natives[] = {
    NATIVE("eventSize", "()I", event_size),
    NATIVE("eventsOffset", "()I", events_offset),
    NATIVE("dataOffset", "()I", data_offset),
    NATIVE("create", "()I", epoll_open),
    NATIVE("ctl", "(IIII)I", epoll_control),
    NATIVE("wait", "(IJII)I", epoll_await),
    {0},
};

static const Native poll_natives[] = {NATIVE("poll", "(JII)I", poll_table), {0}};

static const Native counter_natives[] = {
    NATIVE("eventfd0", "()I", counter_open), NATIVE("set0", "(I)I", counter_set), {0}};

static const Native utility_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("makePipe", "(Z)J", make_pipe),
    NATIVE("write1", "(IB)I", write_one),
    NATIVE("drain", "(I)Z", drain),
    NATIVE("drain1", "(I)I", drain_one),
    NATIVE("configureBlocking", "(Ljava/io/FileDescriptor;Z)V", configure_blocking),
    NATIVE("fdVal", "(Ljava/io/FileDescriptor;)I", descriptor_value),
    NATIVE("setfdVal", "(Ljava/io/FileDescriptor;I)V", set_descriptor_value),
    NATIVE("fdLimit", "()I", descriptor_limit),
    {0},
};

const NativeClass selectors_family[] = {
    NATIVE_CLASS("sun/nio/ch/EPoll", epoll_natives),
    NATIVE_CLASS("sun/nio/ch/PollSelectorImpl", poll_natives),
    NATIVE_CLASS("sun/nio/ch/EventFD", counter_natives),
    NATIVE_CLASS("sun/nio/ch/IOUtil", utility_natives),
    {0},
};
