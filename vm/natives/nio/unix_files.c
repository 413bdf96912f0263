// The system calls behind java.nio.file that open, list, make, move and remove files. Paths lie in native memory.
#include "vm/host/files.h"
#include "vm/host/platform.h"
#include "vm/natives/library.h"
#include "vm/natives/nio/unix_exception.h"

#include <string.h>

#define PATH(n) arg_native_text(t, args, n)

static Value current_directory(Thread *t, const NativeArgs *args) {
    (void)args;
    OWNED_TEXT path = NULL;
    int32_t status = host_text(t->vm->host, HOST_CURRENT_DIRECTORY, &path);
    return unix_bytes(t, status, path);
}

static Value open_path(Thread *t, const NativeArgs *args) {
    return unix_int(t, io_open(t, AT_FDCWD, PATH(0), arg_int(args, 1), arg_int(args, 2)));
}

static Value open_at(Thread *t, const NativeArgs *args) {
    return unix_int(t, io_open(t, arg_int(args, 0), PATH(1), arg_int(args, 2), arg_int(args, 3)));
}

static Value duplicate(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_duplicate(t->vm->host, arg_int(args, 0)));
}

static Value close_file(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_close_descriptor(t->vm->host, arg_int(args, 0)));
}

static Value read_file(Thread *t, const NativeArgs *args) {
    return unix_int(t, io_read(t, arg_int(args, 0), arg_native_buffer(args, 1), HOST_AT_POSITION));
}

static Value write_file(Thread *t, const NativeArgs *args) {
    return unix_int(t, io_write(t, arg_int(args, 0), arg_native_buffer(args, 1), HOST_AT_POSITION));
}

static Value make_link(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_link(t->vm->host, PATH(0), PATH(1)));
}

static Value make_symlink(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_symlink(t->vm->host, PATH(0), PATH(1)));
}

static Value make_node(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_make_node(t->vm->host, PATH(0), arg_int(args, 1), arg_long(args, 2)));
}

static Value make_directory(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_make_directory(t->vm->host, PATH(0), arg_int(args, 1)));
}

static Value unlink_path(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_unlink(t->vm->host, AT_FDCWD, PATH(0), 0));
}

static Value unlink_at(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_unlink(t->vm->host, arg_int(args, 0), PATH(1), arg_int(args, 2)));
}

static Value remove_directory(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_unlink(t->vm->host, AT_FDCWD, PATH(0), AT_REMOVEDIR));
}

static Value rename_path(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_rename(t->vm->host, AT_FDCWD, PATH(0), AT_FDCWD, PATH(1)));
}

static Value rename_at(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_rename(t->vm->host, arg_int(args, 0), PATH(1), arg_int(args, 2), PATH(3)));
}

static Value read_link(Thread *t, const NativeArgs *args) {
    OWNED_TEXT target = NULL;
    int32_t status = host_read_link(t->vm->host, PATH(0), &target);
    return unix_bytes(t, status, target);
}

static Value real_path(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = NULL;
    int32_t status = host_real_path(t->vm->host, PATH(0), &path);
    return unix_bytes(t, status, path);
}

static Value check_access(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_access(t->vm->host, PATH(0), arg_int(args, 1)));
}

static Value access_error(Thread *t, const NativeArgs *args) {
    return value_int(-host_access(t->vm->host, PATH(0), arg_int(args, 1)));
}

static Value exists(Thread *t, const NativeArgs *args) {
    return value_bool(host_access(t->vm->host, PATH(0), F_OK) == 0);
}

// Where Java expects a DIR *, it gets the descriptor.
static Value open_directory(Thread *t, const NativeArgs *args) {
    int32_t fd = host_file_open(t->vm->host, AT_FDCWD, PATH(0), O_RDONLY | O_DIRECTORY, 0);
    unix_check(t, fd);
    return value_long(fd);
}

static Value adopt_directory(Thread *t, const NativeArgs *args) {
    HostStat stat;
    int32_t status = host_stat(t->vm->host, arg_int(args, 0), NULL, 0, &stat);
    unix_check(t, status == 0 && !S_ISDIR((mode_t)stat.mode) ? -ENOTDIR : status);
    return value_long(arg_int(args, 0));
}

static Value read_directory(Thread *t, const NativeArgs *args) {
    OWNED_TEXT name = NULL;
    int32_t status = host_directory_next(t->vm->host, (int32_t)arg_long(args, 0), &name);
    return status == -ENOENT ? value_ref(NULL) : unix_bytes(t, status, name);
}

static Value close_directory(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_close_descriptor(t->vm->host, (int32_t)arg_long(args, 0)));
}

static Value error_text(Thread *t, const NativeArgs *args) {
    return value_ref(bytes_of_text(t, host_error_text(arg_int(args, 0))));
}

// For what host_copy cannot do, such as the files of /proc.
static int64_t copy_through_buffer(Thread *t, int32_t from, int32_t to) {
    uint8_t bytes[4096];
    int64_t count;
    do count = host_read(t->vm->host, from, bytes, sizeof bytes, HOST_AT_POSITION);
    while (io_wait(t, from, POLLIN, &count));
    for (int64_t done = 0, written; done < count; done += written) {
        do written = host_write(t->vm->host, to, bytes + done, (size_t)(count - done), HOST_AT_POSITION);
        while (io_wait(t, to, POLLOUT, &written));
        if (written < 0) return written;
    }
    return count;
}

// Another thread may cancel the copy by setting the int at the address that is argument `n`.
static Value copy_until_cancelled(Thread *t, const NativeArgs *args, int32_t n) {
    enum { PIECE = 1 << 26 };
    int32_t to = arg_int(args, 0), from = arg_int(args, 1);
    int64_t count;
    do {
        const uint8_t *cancelled = buffer_bytes(t, native_buffer(arg_long(args, n), sizeof(int32_t)), NATIVE_READ);
        if (cancelled && memcmp(cancelled, &(int32_t){0}, sizeof(int32_t)) != 0) return unix_int(t, -ECANCELED);
        count = host_copy(t->vm->host, from, HOST_AT_POSITION, to, PIECE);
        if (count == -EINVAL || count == -EAGAIN) count = copy_through_buffer(t, from, to);
    } while (count > 0);
    return unix_int(t, count);
}

static Value copy_with_buffer(Thread *t, const NativeArgs *args) { return copy_until_cancelled(t, args, 4); }

static Value copy_file(Thread *t, const NativeArgs *args) { return copy_until_cancelled(t, args, 2); }

// openat, futimes, futimens, lutimes, extended attributes and creation times. Java 25 asks for fewer, by the same bits.
CONSTANT_NATIVE(capabilities, 1 << 1 | 1 << 2 | 1 << 3 | 1 << 4 | 1 << 5 | 1 << 16)

static const Native dispatcher_natives[] = {
    NATIVE("init", "()I", capabilities),
    NATIVE("getcwd", "()[B", current_directory),
    NATIVE("open0", "(JII)I", open_path),
    NATIVE("openat0", "(IJII)I", open_at),
    NATIVE("dup", "(I)I", duplicate),
    NATIVE("close0", "(I)V", close_file),
    NATIVE_SUFFIXED("read", "(IJI)I", read_file),
    NATIVE_SUFFIXED("write", "(IJI)I", write_file),
    NATIVE("link0", "(JJ)V", make_link),
    NATIVE("symlink0", "(JJ)V", make_symlink),
    NATIVE("mknod0", "(JIJ)V", make_node),
    NATIVE("mkdir0", "(JI)V", make_directory),
    NATIVE("unlink0", "(J)V", unlink_path),
    NATIVE("unlinkat0", "(IJI)V", unlink_at),
    NATIVE("rmdir0", "(J)V", remove_directory),
    NATIVE("rename0", "(JJ)V", rename_path),
    NATIVE("renameat0", "(IJIJ)V", rename_at),
    NATIVE("readlink0", "(J)[B", read_link),
    NATIVE("realpath0", "(J)[B", real_path),
    NATIVE("access0", "(JI)V", check_access, .presence = IN_SOME_UPDATES),
    NATIVE("access0", "(JI)I", access_error, .presence = IN_SOME_UPDATES),
    NATIVE("exists0", "(J)Z", exists, .presence = IN_SOME_UPDATES),
    NATIVE("opendir0", "(J)J", open_directory),
    NATIVE("fdopendir", "(I)J", adopt_directory),
    NATIVE_SUFFIXED("readdir", "(J)[B", read_directory),
    NATIVE("closedir", "(J)V", close_directory),
    NATIVE("strerror", "(I)[B", error_text),
    {0},
};

static const Native copy_natives[] = {NATIVE("transfer", "(IIJ)V", copy_file), {0}};
static const Native buffered_copy_natives[] = {NATIVE("bufferedCopy0", "(IIJIJ)V", copy_with_buffer), {0}};

static const Native direct_copy_natives[] = {
    NATIVE("directCopy0", "(IIJ)I", copy_file),
    NATIVE("posix_fadvise", "(IJJI)I", native_zero),
    {0},
};

const NativeClass unix_files_family[] = {
    NATIVE_CLASS("sun/nio/fs/UnixNativeDispatcher", dispatcher_natives),
    NATIVE_CLASS("sun/nio/fs/UnixCopyFile", copy_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/fs/UnixFileSystem", buffered_copy_natives, .releases = SINCE_21),
    NATIVE_CLASS("sun/nio/fs/LinuxNativeDispatcher", direct_copy_natives, .releases = SINCE_21),
    {0},
};
