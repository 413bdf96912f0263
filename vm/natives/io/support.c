#include "vm/natives/io/support.h"

#include "vm/host/events.h"
#include "vm/host/files.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>

enum { PAUSE_MILLIS = 10 };

char *arg_text(Thread *t, const NativeArgs *args, int32_t n) {
    if (arg_object(args, n)) return string_to_utf8(t->vm, arg_object(args, n));
    throw_plain(t, CLASS_NullPointerException);
    return NULL;
}

const char *arg_native_text(const Thread *t, const NativeArgs *args, int32_t n) {
    const char *text = native_memory_text(host_native_memory(t->vm->host), (uint64_t)arg_long(args, n));
    return text ? text : "";
}

Object *bytes_of_text(Thread *t, const char *text) {
    return byte_array_new(t, (const uint8_t *)text, (int32_t)strlen(text));
}

Object *int_array_of(Thread *t, const int32_t *values, int32_t count) {
    Object *array = array_new(t, t->vm->primitive_arrays[TYPE_INT], count);
    if (array) memcpy(ARRAY_ELEMENTS(int32_t, t->vm, array), values, (size_t)count * sizeof *values);
    return array;
}

Value throw_errno(Thread *t, const char *class_name, int64_t error) {
    if (!thread_has_exception(t)) throw_named(t, class_name, host_error_text(error));
    return value_none();
}

Value long_or_io_exception(Thread *t, int64_t result) {
    return result < 0 ? throw_errno(t, "java/io/IOException", result) : value_long(result);
}

Value int_or_io_exception(Thread *t, int64_t result) {
    return result < 0 ? throw_errno(t, "java/io/IOException", result) : value_int((int32_t)result);
}

int64_t io_status(Thread *t, int64_t count, const char *class_name) {
    if (count >= 0) return count;
    if (count == -EAGAIN) return IO_UNAVAILABLE;
    if (count == -EINTR) return IO_INTERRUPTED;
    throw_errno(t, class_name, count);
    return IO_THROWN;
}

uint8_t *buffer_bytes(const Thread *t, Buffer buffer, NativeAccess access) {
    const Vm *vm = t->vm;
    if (!buffer.array.slot) return native_memory_at(host_native_memory(vm->host), buffer.position, buffer.size, access);
    Object *array = handle_get(buffer.array);
    uint64_t length = array ? (uint64_t)array_length(vm, array) : 0;
    if (!array || buffer.position > length || buffer.size > length - buffer.position) return NULL;
    if (access == NATIVE_READ) touch_elements(vm, array, (int32_t)buffer.position, (int32_t)buffer.size, false);
    return ARRAY_ELEMENTS(uint8_t, vm, array) + buffer.position;
}

int64_t buffer_store(const Thread *t, Buffer buffer, int64_t count) {
    if (count > 0 && buffer.array.slot)
        touch_elements(t->vm, handle_get(buffer.array), (int32_t)buffer.position, (int32_t)count, true);
    if (count <= 0 || buffer.array.slot) return count;
    return native_memory_store(host_native_memory(t->vm->host), buffer.position, (uint64_t)count) ? count : -EFAULT;
}

bool buffer_fill(const Thread *t, Buffer buffer, const void *bytes) {
    uint8_t *target = buffer_bytes(t, buffer, NATIVE_WRITE);
    if (!target) return false;
    memcpy(target, bytes, buffer.size);
    return buffer_store(t, buffer, (int64_t)buffer.size) >= 0;
}

bool io_wait(Thread *t, int32_t fd, int16_t events, int64_t *result) {
    if (*result != -EAGAIN || host_is_nonblocking(t->vm->host, fd)) return false;
    if (scheduler_await_descriptor(t, fd, events, HOST_FOREVER)) return true;
    *result = -EINTR;
    return false;
}

bool io_pause(Thread *t) {
    int32_t timer = host_timer_open(t->vm->host, PAUSE_MILLIS);
    if (timer < 0) return false;
    bool passed = scheduler_await_descriptor(t, timer, POLLIN, HOST_FOREVER);
    host_close_descriptor(t->vm->host, timer);
    return passed;
}

// Only the part that is filled counts as touched.
static int64_t read_into_shared(const Thread *t, int32_t fd, Buffer buffer, int64_t offset) {
    OWNED uint8_t *staged = memory_alloc(buffer.size + 1);
    int64_t count = host_read(t->vm->host, fd, staged, buffer.size, offset);
    if (count <= 0) return count;
    buffer.size = (size_t)count;
    return buffer_fill(t, buffer, staged) ? count : -EFAULT;
}

int64_t io_read_now(const Thread *t, int32_t fd, Buffer buffer, int64_t offset) {
    if (buffer.size > INT32_MAX) return -EFAULT;
    if (!buffer.array.slot && native_memory_is_shared(host_native_memory(t->vm->host), buffer.position))
        return read_into_shared(t, fd, buffer, offset);
    uint8_t *bytes = buffer_bytes(t, buffer, NATIVE_WRITE);
    const int64_t count = bytes ? host_read(t->vm->host, fd, bytes, buffer.size, offset) : -EFAULT;
    return buffer.array.slot ? buffer_store(t, buffer, count) : count;
}

int64_t io_write_now(const Thread *t, int32_t fd, Buffer buffer, int64_t offset) {
    const uint8_t *bytes = buffer_bytes(t, buffer, NATIVE_READ);
    return bytes ? host_write(t->vm->host, fd, bytes, buffer.size, offset) : -EFAULT;
}

int64_t io_read(Thread *t, int32_t fd, Buffer buffer, int64_t offset) {
    int64_t count;
    do count = io_read_now(t, fd, buffer, offset);
    while (io_wait(t, fd, POLLIN, &count));
    return count;
}

bool io_goes_on(const Thread *t, int32_t fd, int64_t count, int64_t size, int64_t *done) {
    if (count > 0 || *done == 0) *done += count;
    return count > 0 && *done < size && !host_is_nonblocking(t->vm->host, fd);
}

int64_t io_write(Thread *t, int32_t fd, Buffer buffer, int64_t offset) {
    int64_t count, done = 0;
    do {
        do count = io_write_now(t, fd, buffer_after(buffer, (size_t)done), offset);
        while (io_wait(t, fd, POLLOUT, &count));
    } while (io_goes_on(t, fd, count, (int64_t)buffer.size, &done) && offset == HOST_AT_POSITION);
    return done;
}

int32_t io_open(Thread *t, int32_t at, const char *path, int32_t flags, int32_t mode) {
    OWNED_TEXT kept = text_copy(path); // it may lie in native memory, which moves while other threads run
    int32_t fd;
    do fd = host_file_open(t->vm->host, at, kept, flags, mode);
    while (fd == -EAGAIN && io_pause(t));
    while (host_lacks_writer(t->vm->host, fd) && io_pause(t)) continue;
    return fd;
}
