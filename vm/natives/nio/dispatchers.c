// Reading and writing for every kind of channel, and closing one under a thread that is blocked in it.
#include "support/containers.h"
#include "vm/host/sockets.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>

enum { MOST_VECTORS = 1024 };

// As Java lays out a struct iovec.
typedef struct {
    int64_t address, size;
} Vector;

// Copies out the vectors that arguments 1 and 2 give. Returns their total size, up to a limit, or -EFAULT.
static int64_t arg_vectors(const Thread *t, const NativeArgs *args, Vector **vectors) {
    int32_t count = arg_int(args, 2);
    Buffer table = native_buffer(arg_long(args, 1), count * (int64_t)sizeof(Vector));
    const uint8_t *bytes = count > 0 && count <= MOST_VECTORS ? buffer_bytes(t, table, NATIVE_READ) : NULL;
    if (!bytes) return -EFAULT;
    *vectors = memory_copy(bytes, table.size);
    int64_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        if ((*vectors)[i].size < 0 || (*vectors)[i].size > INT32_MAX) return -EFAULT;
        total += (*vectors)[i].size;
    }
    return total < IO_LARGEST_TRANSFER ? total : IO_LARGEST_TRANSFER;
}

// Copies `size` bytes between `flat` and the vectors, which `access` is to.
static bool copy_vectors(const Thread *t, const Vector *vector, uint8_t *flat, int64_t size, NativeAccess access) {
    for (int64_t done = 0; done < size; done += vector++->size) {
        Buffer part = native_buffer(vector->address, vector->size < size - done ? vector->size : size - done);
        uint8_t *bytes = buffer_bytes(t, part, access);
        if (!bytes) return false;
        memcpy(access == NATIVE_WRITE ? bytes : flat + done, access == NATIVE_WRITE ? flat + done : bytes, part.size);
        if (access == NATIVE_WRITE && buffer_store(t, part, (int64_t)part.size) < 0) return false;
    }
    return true;
}

// Vectors go through one flat block, so that a datagram stays whole.
static int64_t scatter(Thread *t, const NativeArgs *args) {
    OWNED Vector *vectors = NULL;
    int64_t size = arg_vectors(t, args, &vectors), count;
    if (size < 0) return size;
    OWNED uint8_t *flat = memory_alloc((size_t)size + 1);
    int32_t fd = arg_descriptor(t, args, 0);
    do count = host_read(t->vm->host, fd, flat, (size_t)size, HOST_AT_POSITION);
    while (io_wait(t, fd, POLLIN, &count));
    return copy_vectors(t, vectors, flat, count, NATIVE_WRITE) ? count : -EFAULT;
}

static int64_t gather(Thread *t, const NativeArgs *args) {
    OWNED Vector *vectors = NULL;
    int64_t size = arg_vectors(t, args, &vectors), count, done = 0;
    if (size < 0) return size;
    OWNED uint8_t *flat = memory_alloc((size_t)size + 1);
    if (!copy_vectors(t, vectors, flat, size, NATIVE_READ)) return -EFAULT;
    int32_t fd = arg_descriptor(t, args, 0);
    do {
        do count = host_write(t->vm->host, fd, flat + done, (size_t)(size - done), HOST_AT_POSITION);
        while (io_wait(t, fd, POLLOUT, &count));
    } while (io_goes_on(t, fd, count, size, &done) && rules_have(t->vm->options->rules, RULE_WHOLE_WRITES));
    return done;
}

static int64_t read_status(Thread *t, int64_t count) {
    return count == 0 ? IO_EOF : io_status(t, count, "java/io/IOException");
}

static int64_t socket_read_status(Thread *t, int64_t count) {
    if (count != -ECONNRESET) return read_status(t, count);
    throw_named(t, "sun/net/ConnectionResetException", "Connection reset");
    return IO_THROWN;
}

static int64_t write_status(Thread *t, int64_t count) { return io_status(t, count, "java/io/IOException"); }

static int64_t datagram_status(Thread *t, int64_t count) {
    if (count != -ECONNREFUSED) return write_status(t, count);
    throw_named(t, "java/net/PortUnreachableException", NULL);
    return IO_THROWN;
}

static int64_t datagram_read_status(Thread *t, int64_t count) {
    return count == 0 ? IO_EOF : datagram_status(t, count);
}

static int64_t read_at(Thread *t, const NativeArgs *args, int64_t offset) {
    return io_read(t, arg_descriptor(t, args, 0), arg_native_buffer(args, 1), offset);
}

static int64_t write_at(Thread *t, const NativeArgs *args, int64_t offset) {
    return io_write(t, arg_descriptor(t, args, 0), arg_native_buffer(args, 1), offset);
}

// The kinds of channel differ only in what a result means.
#define READING_NATIVES(kind, status)                                             \
    static Value kind##_read(Thread *t, const NativeArgs *args) {                 \
        return value_int((int32_t)status(t, read_at(t, args, HOST_AT_POSITION))); \
    }                                                                             \
    static Value kind##_scatter(Thread *t, const NativeArgs *args) { return value_long(status(t, scatter(t, args))); }
#define WRITING_NATIVES(kind, status)                                              \
    static Value kind##_write(Thread *t, const NativeArgs *args) {                 \
        return value_int((int32_t)status(t, write_at(t, args, HOST_AT_POSITION))); \
    }                                                                              \
    static Value kind##_gather(Thread *t, const NativeArgs *args) { return value_long(status(t, gather(t, args))); }

READING_NATIVES(file, read_status)
READING_NATIVES(socket, socket_read_status)
READING_NATIVES(datagram, datagram_read_status)
WRITING_NATIVES(file, write_status)
WRITING_NATIVES(datagram, datagram_status)

static Value file_read_at(Thread *t, const NativeArgs *args) {
    return value_int((int32_t)read_status(t, read_at(t, args, arg_long(args, 3))));
}

static Value file_write_at(Thread *t, const NativeArgs *args) {
    return value_int((int32_t)write_status(t, write_at(t, args, arg_long(args, 3))));
}

static Value close_number(Thread *t, int32_t fd) {
    return int_or_io_exception(t, fd < 0 ? 0 : host_close_descriptor(t->vm->host, fd));
}

static Value close_object(Thread *t, const NativeArgs *args) { return close_number(t, arg_descriptor(t, args, 0)); }

static Value close_int(Thread *t, const NativeArgs *args) { return close_number(t, arg_int(args, 0)); }

// Closes the file but keeps its number taken, by a socket at its end, until the threads that use it have left.
static Value pre_close(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    int32_t ends[2], status = host_socket_pair(host, ends);
    if (status < 0) return int_or_io_exception(t, status);
    status = host_replace(host, ends[0], arg_descriptor(t, args, 0));
    host_close_descriptor(host, ends[0]);
    host_close_descriptor(host, ends[1]);
    return int_or_io_exception(t, status);
}

static Value replace(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_replace(t->vm->host, arg_descriptor(t, args, 0), arg_descriptor(t, args, 1)));
}

static Value current_thread(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_long(t->id);
}

static Value signal_thread(Thread *t, const NativeArgs *args) {
    Thread *const *threads = t->vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++)
        if (threads[i]->id == arg_long(args, 0)) scheduler_wake_io(threads[i]);
    return value_none();
}

// A wake-up for a thread that is not blocked is lost.
CONSTANT_NATIVE(signals_stay_pending, false)
CONSTANT_NATIVE(most_vectors, MOST_VECTORS)

static Value largest_gather(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_long(INT32_MAX); }

static const Native file_natives[] = {
    NATIVE("read0", "(Ljava/io/FileDescriptor;JI)I", file_read),
    NATIVE("pread0", "(Ljava/io/FileDescriptor;JIJ)I", file_read_at),
    NATIVE("readv0", "(Ljava/io/FileDescriptor;JI)J", file_scatter),
    NATIVE("write0", "(Ljava/io/FileDescriptor;JI)I", file_write),
    NATIVE("pwrite0", "(Ljava/io/FileDescriptor;JIJ)I", file_write_at),
    NATIVE("writev0", "(Ljava/io/FileDescriptor;JI)J", file_gather),
    NATIVE("closeIntFD", "(I)V", close_int),
    {0},
};

static const Native closing_natives[] = {
    NATIVE("init", "()V", native_nothing_to_do),
    NATIVE("close0", "(Ljava/io/FileDescriptor;)V", close_object),
    NATIVE("preClose0", "(Ljava/io/FileDescriptor;)V", pre_close),
    {0},
};

static const Native replacing_natives[] = {
    NATIVE("dup0", "(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;)V", replace), {0}};

static const Native socket_natives[] = {
    NATIVE("read0", "(Ljava/io/FileDescriptor;JI)I", socket_read),
    NATIVE("readv0", "(Ljava/io/FileDescriptor;JI)J", socket_scatter),
    NATIVE("write0", "(Ljava/io/FileDescriptor;JI)I", file_write, .releases = SINCE_21),
    NATIVE("writev0", "(Ljava/io/FileDescriptor;JI)J", file_gather, .releases = SINCE_21),
    {0},
};

static const Native datagram_natives[] = {
    NATIVE("read0", "(Ljava/io/FileDescriptor;JI)I", datagram_read),
    NATIVE("readv0", "(Ljava/io/FileDescriptor;JI)J", datagram_scatter),
    NATIVE("write0", "(Ljava/io/FileDescriptor;JI)I", datagram_write),
    NATIVE("writev0", "(Ljava/io/FileDescriptor;JI)J", datagram_gather),
    {0},
};

static const Native thread_natives[] = {
    NATIVE("init", "()V", native_nothing_to_do),
    NATIVE_SUFFIXED("current", "()J", current_thread),
    NATIVE_SUFFIXED("signal", "(J)V", signal_thread),
    NATIVE("supportPendingSignals0", "()Z", signals_stay_pending, .presence = IN_SOME_UPDATES),
    {0},
};

static const Native limit_natives[] = {
    NATIVE("iovMax", "()I", most_vectors),
    NATIVE("writevMax", "()J", largest_gather, .releases = SINCE_21),
    {0},
};

const NativeClass dispatchers_family[] = {
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", file_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", closing_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", replacing_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/ch/UnixFileDispatcherImpl", file_natives, .releases = SINCE_21),
    NATIVE_CLASS("sun/nio/ch/UnixDispatcher", closing_natives, .releases = SINCE_21),
    NATIVE_CLASS("sun/nio/ch/DatagramDispatcher", replacing_natives, .releases = SINCE_21),
    NATIVE_CLASS("sun/nio/ch/SocketDispatcher", socket_natives),
    NATIVE_CLASS("sun/nio/ch/DatagramDispatcher", datagram_natives),
    NATIVE_CLASS("sun/nio/ch/NativeThread", thread_natives),
    NATIVE_CLASS("sun/nio/ch/IOUtil", limit_natives),
    {0},
};
