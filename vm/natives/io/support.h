// What the natives that use the host have in common: descriptors, buffers, waiting, and exceptions for errno values.
// A status or count is as in vm/host: a failure is a negated errno.
#pragma once

#include "vm/host/descriptors.h"
#include "vm/host/native_memory.h"
#include "vm/natives/making.h"

#include <errno.h>
#include <poll.h>

// As OWNED_TEXT, for a pointer of any type.
#define OWNED __attribute__((cleanup(owned_release)))
static inline void owned_release(void *pointer) { free(*(void **)pointer); }

// Defines a native that returns an int, short or boolean constant.
#define CONSTANT_NATIVE(function, constant)                                                                    \
    static Value function(Thread *t __attribute__((unused)), const NativeArgs *args __attribute__((unused))) { \
        return value_int(constant);                                                                            \
    }

// sun.nio.ch.IOStatus
enum {
    IO_EOF = -1,
    IO_UNAVAILABLE = -2,
    IO_INTERRUPTED = -3,
    IO_UNSUPPORTED = -4,
    IO_THROWN = -5,
    IO_UNSUPPORTED_CASE = -6
};

enum { IO_LARGEST_TRANSFER = 0x7ffff000 }; // of one system call

// The descriptor inside the java.io.FileDescriptor that is argument `n`.
static inline int32_t arg_descriptor(const Thread *t, const NativeArgs *args, int32_t n) {
    return JDK_VALUE(int32_t, t->vm, arg_object(args, n), FileDescriptor_fd);
}

// A String argument as UTF-8, for the caller to free; NULL with NullPointerException pending if it is null.
char *arg_text(Thread *t, const NativeArgs *args, int32_t n);
// The C string at the native address that is argument `n`; "" if there is none. Valid until the next thread switch.
const char *arg_native_text(const Thread *t, const NativeArgs *args, int32_t n);

// ---- Making objects. Each returns NULL with an exception pending, and may collect.

Object *bytes_of_text(Thread *t, const char *text);
Object *int_array_of(Thread *t, const int32_t *values, int32_t count);

// ---- Throwing. Each may collect.

// `class_name` is "java/io/IOException", and the message is the text for `error`.
Value throw_errno(Thread *t, const char *class_name, int64_t error);
// If `result` is a failure, throws IOException, or else returns it as a long.
Value long_or_io_exception(Thread *t, int64_t result);
// The same for an int.
Value int_or_io_exception(Thread *t, int64_t result);
// A count as sun.nio.ch wants it: an IO_ value for -EAGAIN, -EINTR and a failure, for which it throws `class_name`.
int64_t io_status(Thread *t, int64_t count, const char *class_name);

// ---- Buffers

// Bytes in a byte[] or in native memory. It stays right when the array moves.
typedef struct {
    Handle array;      // its slot is NULL for native memory
    uint64_t position; // an index or an address
    size_t size;
} Buffer;

static inline Buffer native_buffer(int64_t address, int64_t size) {
    return (Buffer){.position = (uint64_t)address, .size = (size_t)size};
}
// The arguments from `n` on: an address and a length.
static inline Buffer arg_native_buffer(const NativeArgs *args, int32_t n) {
    return native_buffer(arg_long(args, n), arg_int(args, n + 1));
}
// The arguments from `n` on: an array, an offset and a length.
static inline Buffer arg_array_buffer(const NativeArgs *args, int32_t n) {
    return (Buffer){arg_handle(args, n), (uint64_t)arg_int(args, n + 1), (size_t)arg_int(args, n + 2)};
}
static inline Buffer buffer_after(Buffer buffer, size_t count) {
    return (Buffer){buffer.array, buffer.position + count, buffer.size - count};
}

// Where the bytes are now, or NULL if they are out of bounds. Valid until the next collection or thread switch.
uint8_t *buffer_bytes(const Thread *t, Buffer buffer, NativeAccess access);

// Completes a write of its first `count` bytes, and returns `count`, which may be a failure; or -EFAULT.
int64_t buffer_store(const Thread *t, Buffer buffer, int64_t count);
// Writes all of the buffer. False if it is out of bounds.
bool buffer_fill(const Thread *t, Buffer buffer, const void *bytes);

// ---- Calls that let other threads run, and so may collect

// A timeout as poll(2) takes it, in nanoseconds for the scheduler.
static inline int64_t io_timeout(int64_t millis) {
    return millis < 0 ? -1 : (millis < INT32_MAX ? millis : INT32_MAX) * 1000000;
}

// For `do result = host_call(); while (io_wait(...))`. If *result is -EAGAIN and Java takes `fd` for blocking, waits
// for the events and returns true; or, when the thread is woken by NativeThread.signal, sets *result to -EINTR.
bool io_wait(Thread *t, int32_t fd, int16_t events, int64_t *result);
// Lets a little real time pass before something that cannot be polled is tried again. False if the thread is woken.
bool io_pause(Thread *t);

// For `do count = write_from(done); while (io_goes_on(...))`, from *done = 0. As the system call on a
// blocking descriptor does, it goes on until all is written or a part fails. *done is then the result of the whole.
bool io_goes_on(const Thread *t, int32_t fd, int64_t count, int64_t size, int64_t *done);

// One read, or as many writes as io_goes_on asks for, each after waiting as io_wait does. A bad buffer gives -EFAULT.
int64_t io_read(Thread *t, int32_t fd, Buffer buffer, int64_t offset);
int64_t io_write(Thread *t, int32_t fd, Buffer buffer, int64_t offset);
// The same, without waiting.
int64_t io_read_now(const Thread *t, int32_t fd, Buffer buffer, int64_t offset);
int64_t io_write_now(const Thread *t, int32_t fd, Buffer buffer, int64_t offset);
// As host_file_open, but waits for the other end of a FIFO.
int32_t io_open(Thread *t, int32_t at, const char *path, int32_t flags, int32_t mode);
