// FileDescriptor, FileInputStream, FileOutputStream and RandomAccessFile.
#include "vm/host/files.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/scheduler/scheduler.h"

enum { NEW_FILE_MODE = 0666 };

// The java.io.FileDescriptor of the receiver, which is one of the three kinds of stream.
static Object *descriptor_object(const Vm *vm, const NativeArgs *args) {
    const Class *owner = args->method->owner;
    const Object *stream = arg_object(args, 0);
    if (owner == vm->jdk.classes[CLASS_FileInputStream]) return JDK_REF(vm, stream, FileInputStream_fd);
    if (owner == vm->jdk.classes[CLASS_FileOutputStream]) return JDK_REF(vm, stream, FileOutputStream_fd);
    return JDK_REF(vm, stream, RandomAccessFile_fd);
}

// The receiver's descriptor, or -1 with IOException pending.
static int32_t open_descriptor(Thread *t, const NativeArgs *args) {
    const Object *object = descriptor_object(t->vm, args);
    int32_t fd = object ? JDK_VALUE(const int32_t, t->vm, object, FileDescriptor_fd) : -1;
    if (fd < 0) throw_new(t, CLASS_IOException, "Stream Closed");
    return fd;
}

static int32_t open_file(Thread *t, const char *path, int32_t flags) {
    Host *host = t->vm->host;
    int32_t fd = io_open(t, AT_FDCWD, path, flags, NEW_FILE_MODE);
    HostStat stat;
    if (fd < 0 || host_stat(host, fd, NULL, 0, &stat) < 0 || !S_ISDIR((mode_t)stat.mode)) return fd;
    host_close_descriptor(host, fd);
    return -EISDIR;
}

static Value open_stream(Thread *t, const NativeArgs *args, int32_t flags) {
    OWNED_TEXT path = arg_text(t, args, 1);
    if (!path) return value_none();
    int32_t fd = open_file(t, path, flags);
    if (fd < 0) {
        OWNED_TEXT message = text_format("%s (%s)", path, host_error_text(fd));
        throw_named(t, "java/io/FileNotFoundException", message);
        return value_none();
    }
    Object *object = descriptor_object(t->vm, args);
    JDK_VALUE(int32_t, t->vm, object, FileDescriptor_fd) = fd;
    JDK_VALUE(uint8_t, t->vm, object, FileDescriptor_append) = (flags & O_APPEND) != 0;
    return value_none();
}

static Value input_open(Thread *t, const NativeArgs *args) { return open_stream(t, args, O_RDONLY); }

static Value output_open(Thread *t, const NativeArgs *args) {
    return open_stream(t, args, O_WRONLY | O_CREAT | (arg_bool(args, 2) ? O_APPEND : O_TRUNC));
}

static Value random_open(Thread *t, const NativeArgs *args) {
    enum { READ_WRITE = 2, SYNC = 4, DATA_SYNC = 8 };
    int32_t mode = arg_int(args, 2);
    if (!(mode & READ_WRITE)) return open_stream(t, args, O_RDONLY);
    return open_stream(t, args, O_RDWR | O_CREAT | (mode & SYNC ? O_SYNC : 0) | (mode & DATA_SYNC ? O_DSYNC : 0));
}

// Returns whether to try again, as the stream may have been closed meanwhile. Throws if `count` is a real failure.
static bool wait_or_throw(Thread *t, int32_t fd, int16_t events, int64_t count) {
    if (count == -EAGAIN)
        scheduler_await_descriptor(t, fd, events, HOST_FOREVER);
    else
        long_or_io_exception(t, count);
    return count == -EAGAIN && !thread_has_exception(t);
}

// Into `buffer`, or if that is NULL into *byte. Returns the count, or -1 at the end.
static int32_t read_some(Thread *t, const NativeArgs *args, const Buffer *buffer, uint8_t *byte) {
    int32_t fd;
    int64_t count;
    do {
        if ((fd = open_descriptor(t, args)) < 0) return -1;
        count = buffer ? io_read_now(t, fd, *buffer, HOST_AT_POSITION)
                       : host_read(t->vm->host, fd, byte, 1, HOST_AT_POSITION);
    } while (wait_or_throw(t, fd, POLLIN, count));
    return count > 0 ? (int32_t)count : -1;
}

// From `buffer`, or if that is NULL from *byte. Returns the count.
static size_t write_some(Thread *t, const NativeArgs *args, const Buffer *buffer, const uint8_t *byte) {
    int32_t fd;
    int64_t count;
    do {
        if ((fd = open_descriptor(t, args)) < 0) return 0;
        count = buffer ? io_write_now(t, fd, *buffer, HOST_AT_POSITION)
                       : host_write(t->vm->host, fd, byte, 1, HOST_AT_POSITION);
    } while (wait_or_throw(t, fd, POLLOUT, count));
    return count > 0 ? (size_t)count : 0;
}

static bool check_bounds(Thread *t, Buffer buffer) {
    if (!handle_get(buffer.array)) return throw_plain(t, CLASS_NullPointerException);
    return buffer_bytes(t, buffer, NATIVE_WRITE) || throw_plain(t, CLASS_IndexOutOfBoundsException);
}

static Value read_byte(Thread *t, const NativeArgs *args) {
    uint8_t byte = 0;
    return value_int(read_some(t, args, NULL, &byte) < 0 ? -1 : byte);
}

static Value read_bytes(Thread *t, const NativeArgs *args) {
    Buffer buffer = arg_array_buffer(args, 1);
    return value_int(check_bounds(t, buffer) && buffer.size > 0 ? read_some(t, args, &buffer, NULL) : 0);
}

static Value write_byte(Thread *t, const NativeArgs *args) {
    write_some(t, args, NULL, &(uint8_t){(uint8_t)arg_int(args, 1)});
    return value_none();
}

static Value write_bytes(Thread *t, const NativeArgs *args) {
    Buffer buffer = arg_array_buffer(args, 1);
    check_bounds(t, buffer);
    while (!thread_has_exception(t) && buffer.size > 0)
        buffer = buffer_after(buffer, write_some(t, args, &buffer, NULL));
    return value_none();
}

static Value seek_stream(Thread *t, const NativeArgs *args, int64_t offset, int32_t whence) {
    int32_t fd = open_descriptor(t, args);
    return fd < 0 ? value_none() : long_or_io_exception(t, host_seek(t->vm->host, fd, offset, whence));
}

static Value position(Thread *t, const NativeArgs *args) { return seek_stream(t, args, 0, SEEK_CUR); }

static Value seek(Thread *t, const NativeArgs *args) { return seek_stream(t, args, arg_long(args, 1), SEEK_SET); }

static Value skip(Thread *t, const NativeArgs *args) {
    seek_stream(t, args, arg_long(args, 1), SEEK_CUR);
    return value_long(arg_long(args, 1));
}

static Value length(Thread *t, const NativeArgs *args) {
    int32_t fd = open_descriptor(t, args);
    return fd < 0 ? value_none() : long_or_io_exception(t, host_size(t->vm->host, fd));
}

static Value set_length(Thread *t, const NativeArgs *args) {
    int64_t old_position = position(t, args).j, size = arg_long(args, 1);
    if (thread_has_exception(t)) return value_none();
    int32_t status = host_truncate(t->vm->host, open_descriptor(t, args), size);
    return status == 0 && old_position > size ? seek_stream(t, args, size, SEEK_SET) : long_or_io_exception(t, status);
}

static Value available(Thread *t, const NativeArgs *args) {
    int32_t fd = open_descriptor(t, args);
    if (fd < 0) return value_none();
    int64_t count = host_available(t->vm->host, fd);
    return int_or_io_exception(t, count < INT32_MAX ? count : INT32_MAX);
}

static Value is_regular_file(Thread *t, const NativeArgs *args) {
    HostStat stat;
    return value_bool(host_stat(t->vm->host, arg_descriptor(t, args, 1), NULL, 0, &stat) == 0 &&
                      S_ISREG((mode_t)stat.mode));
}

static Value descriptor_close(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_descriptor(t, args, 0);
    JDK_VALUE(int32_t, t->vm, arg_object(args, 0), FileDescriptor_fd) = -1;
    return int_or_io_exception(t, fd < 0 ? 0 : host_close_descriptor(t->vm->host, fd));
}

static Value descriptor_sync(Thread *t, const NativeArgs *args) {
    if (host_sync(t->vm->host, arg_descriptor(t, args, 0), true) < 0)
        throw_named(t, "java/io/SyncFailedException", "sync failed");
    return value_none();
}

// Handles are Windows's.
static Value descriptor_handle(Thread *t, const NativeArgs *args) {
    (void)t, (void)args;
    return value_long(-1);
}

static Value descriptor_appends(Thread *t, const NativeArgs *args) {
    int32_t flags = host_status_flags(t->vm->host, arg_int(args, 0), 0);
    return value_bool(flags >= 0 && flags & O_APPEND);
}

static Value cleanup_close(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_int(args, 0);
    return int_or_io_exception(t, fd < 0 ? 0 : host_close_descriptor(t->vm->host, fd));
}

static const Native descriptor_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("close0", "()V", descriptor_close),
    NATIVE("sync", "()V", descriptor_sync, .releases = IN_17),
    NATIVE("sync0", "()V", descriptor_sync, .presence = IN_SOME_UPDATES),
    NATIVE("getHandle", "(I)J", descriptor_handle),
    NATIVE("getAppend", "(I)Z", descriptor_appends),
    {0},
};

static const Native cleanable_natives[] = {NATIVE("cleanupClose0", "(IJ)V", cleanup_close), {0}};

static const Native input_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("open0", "(Ljava/lang/String;)V", input_open),
    NATIVE("read0", "()I", read_byte),
    NATIVE("readBytes", "([BII)I", read_bytes),
    NATIVE("length0", "()J", length),
    NATIVE("position0", "()J", position),
    NATIVE("skip0", "(J)J", skip),
    NATIVE("available0", "()I", available),
    NATIVE("isRegularFile0", "(Ljava/io/FileDescriptor;)Z", is_regular_file, .presence = IN_SOME_UPDATES),
    {0},
};

static const Native output_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("open0", "(Ljava/lang/String;Z)V", output_open),
    NATIVE("write", "(IZ)V", write_byte),
    NATIVE("writeBytes", "([BIIZ)V", write_bytes),
    {0},
};

static const Native random_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("open0", "(Ljava/lang/String;I)V", random_open),
    NATIVE("read0", "()I", read_byte),
    NATIVE("readBytes", "([BII)I", read_bytes, .releases = IN_17),
    NATIVE("readBytes0", "([BII)I", read_bytes, .presence = IN_SOME_UPDATES),
    NATIVE("write0", "(I)V", write_byte),
    NATIVE("writeBytes", "([BII)V", write_bytes, .releases = IN_17),
    NATIVE("writeBytes0", "([BII)V", write_bytes, .presence = IN_SOME_UPDATES),
    NATIVE("getFilePointer", "()J", position),
    NATIVE("seek0", "(J)V", seek),
    NATIVE("length", "()J", length, .releases = IN_17),
    NATIVE("length0", "()J", length, .presence = IN_SOME_UPDATES),
    NATIVE("setLength", "(J)V", set_length, .releases = IN_17),
    NATIVE("setLength0", "(J)V", set_length, .presence = IN_SOME_UPDATES),
    {0},
};

const NativeClass file_streams_family[] = {
    NATIVE_CLASS("java/io/FileDescriptor", descriptor_natives),
    NATIVE_CLASS("java/io/FileCleanable", cleanable_natives),
    NATIVE_CLASS("java/io/FileInputStream", input_natives),
    NATIVE_CLASS("java/io/FileOutputStream", output_natives),
    NATIVE_CLASS("java/io/RandomAccessFile", random_natives),
    {0},
};
