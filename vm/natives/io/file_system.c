// java.io.UnixFileSystem, behind java.io.File. Most of its methods report any failure as false or 0.
#include "support/containers.h"
#include "vm/host/clock.h"
#include "vm/host/files.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

#include <limits.h>
#include <string.h>

// The path of the File that is argument `n`, for the caller to free.
static char *arg_path(const Thread *t, const NativeArgs *args, int32_t n) {
    const Object *file = arg_object(args, n), *path = file ? JDK_REF(t->vm, file, File_path) : NULL;
    return path ? string_to_utf8(t->vm, path) : text_copy("");
}

static bool stat_file(const Thread *t, const NativeArgs *args, HostStat *stat) {
    OWNED_TEXT path = arg_path(t, args, 1);
    return host_stat(t->vm->host, AT_FDCWD, path, 0, stat) == 0;
}

// Drops "." and resolves ".." in an absolute path, in place, without looking at the files.
static void collapse(char *path) {
    OWNED_TEXT names = text_copy(path);
    char *end = path, *rest = names;
    *end = '\0';
    for (const char *name; (name = strsep(&rest, "/"));) {
        if (strcmp(name, "..") == 0) {
            end = end > path ? strrchr(path, '/') : path;
            *end = '\0';
        } else if (*name && strcmp(name, ".") != 0) {
            end = stpcpy(stpcpy(end, "/"), name);
        }
    }
    if (end == path) memcpy(path, "/", sizeof "/");
}

// Resolves the longest beginning of the path that exists.
static int32_t canonical_path(Host *host, const char *path, char **canonical) {
    OWNED_TEXT prefix = text_copy(path);
    OWNED_TEXT resolved = NULL;
    while (*prefix) {
        int32_t status = host_real_path(host, prefix, &resolved);
        if (status == 0) break;
        if (status != -ENOENT && status != -ENOTDIR && status != -EACCES) return status;
        char *slash = strrchr(prefix, '/');
        *(slash ? slash : prefix) = '\0';
    }
    *canonical = text_format("%s%s", resolved ? resolved : "", path + strlen(prefix));
    if (**canonical == '/') collapse(*canonical);
    return 0;
}

static Value canonicalize(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 1);
    OWNED_TEXT canonical = NULL;
    if (!path) return value_none();
    int32_t status = canonical_path(t->vm->host, path, &canonical);
    return status < 0 ? int_or_io_exception(t, status) : value_ref(string_new(t, canonical));
}

static Value boolean_attributes(Thread *t, const NativeArgs *args) {
    enum { EXISTS = 1, REGULAR = 2, DIRECTORY = 4 };
    HostStat stat;
    if (!stat_file(t, args, &stat)) return value_int(0);
    return value_int(EXISTS | (S_ISREG((mode_t)stat.mode) ? REGULAR : 0) |
                     (S_ISDIR((mode_t)stat.mode) ? DIRECTORY : 0));
}

// Java's ACCESS_ bits are those of access(2).
static Value check_access(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_path(t, args, 1);
    return value_bool(host_access(t->vm->host, path, arg_int(args, 2)) == 0);
}

static Value last_modified(Thread *t, const NativeArgs *args) {
    HostStat stat;
    if (!stat_file(t, args, &stat)) return value_long(0);
    host_clock_meet_file(t->vm->host, NULL, &stat);
    return value_long((int64_t)((uint64_t)stat.modified.seconds * 1000 + (uint64_t)stat.modified.nanos / 1000000));
}

static Value length(Thread *t, const NativeArgs *args) {
    HostStat stat;
    return value_long(stat_file(t, args, &stat) ? stat.size : 0);
}

static Value change_mode(const Thread *t, const NativeArgs *args, int32_t bits, bool enable) {
    HostStat stat;
    if (!stat_file(t, args, &stat)) return value_bool(false);
    OWNED_TEXT path = arg_path(t, args, 1);
    int32_t mode = (int32_t)stat.mode;
    return value_bool(host_set_mode(t->vm->host, AT_FDCWD, path, enable ? mode | bits : mode & ~bits) == 0);
}

static Value set_permission(Thread *t, const NativeArgs *args) {
    int32_t whom = arg_bool(args, 4) ? S_IXUSR : S_IXUSR | S_IXGRP | S_IXOTH;
    return change_mode(t, args, (arg_int(args, 2) & S_IRWXO) * whom, arg_bool(args, 3));
}

static Value set_read_only(Thread *t, const NativeArgs *args) {
    return change_mode(t, args, S_IWUSR | S_IWGRP | S_IWOTH, false);
}

static Value create_file(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 1);
    if (!path) return value_none();
    int32_t fd = host_file_open(t->vm->host, AT_FDCWD, path, O_RDWR | O_CREAT | O_EXCL, DEFFILEMODE);
    if (fd == -EEXIST || strcmp(path, "/") == 0) return value_bool(false);
    int_or_io_exception(t, fd < 0 ? fd : host_close_descriptor(t->vm->host, fd));
    return value_bool(true);
}

static Value delete_file(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_path(t, args, 1);
    int32_t status = host_unlink(t->vm->host, AT_FDCWD, path, 0);
    if (status == -EISDIR) status = host_unlink(t->vm->host, AT_FDCWD, path, AT_REMOVEDIR);
    return value_bool(status == 0);
}

static Value list(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    OWNED_TEXT path = arg_path(t, args, 1);
    int32_t fd = host_file_open(host, AT_FDCWD, path, O_RDONLY | O_DIRECTORY, 0);
    if (fd < 0) return value_ref(NULL);
    char **names = NULL;
    for (char *name; host_directory_next(host, fd, &name) == 0;) {
        if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
            free(name);
        else
            arrput(names, name);
    }
    host_close_descriptor(host, fd);
    Object *array = string_array_new(t, names);
    for (ptrdiff_t i = 0; i < arrlen(names); i++) free(names[i]);
    arrfree(names);
    return value_ref(array);
}

static Value create_directory(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_path(t, args, 1);
    return value_bool(host_make_directory(t->vm->host, path, ACCESSPERMS) == 0);
}

static Value rename_file(Thread *t, const NativeArgs *args) {
    OWNED_TEXT from = arg_path(t, args, 1);
    OWNED_TEXT to = arg_path(t, args, 2);
    return value_bool(host_rename(t->vm->host, AT_FDCWD, from, AT_FDCWD, to) == 0);
}

static Value set_last_modified(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_path(t, args, 1);
    int64_t millis = arg_long(args, 2);
    HostTime modified = {millis / 1000, millis % 1000 * 1000000}, unchanged = {0, UTIME_OMIT};
    return value_bool(host_set_times(t->vm->host, AT_FDCWD, path, unchanged, modified, 0) == 0);
}

static Value space(Thread *t, const NativeArgs *args) {
    enum { TOTAL, FREE };
    OWNED_TEXT path = arg_path(t, args, 1);
    HostVolume volume;
    if (host_stat_volume(t->vm->host, AT_FDCWD, path, &volume) < 0) return value_long(0);
    int64_t blocks = volume.usable_blocks;
    if (arg_int(args, 2) == TOTAL) blocks = volume.blocks;
    if (arg_int(args, 2) == FREE) blocks = volume.free_blocks;
    return value_long((int64_t)((uint64_t)blocks * (uint64_t)volume.block_size));
}

static Value longest_name(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_object(args, 1) ? arg_text(t, args, 1) : NULL;
    HostVolume volume;
    return value_long(path && host_stat_volume(t->vm->host, AT_FDCWD, path, &volume) == 0 ? volume.longest_name
                                                                                          : NAME_MAX);
}

static const Native file_system_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("canonicalize0", "(Ljava/lang/String;)Ljava/lang/String;", canonicalize),
    NATIVE("getBooleanAttributes0", "(Ljava/io/File;)I", boolean_attributes),
    NATIVE("delete0", "(Ljava/io/File;)Z", delete_file),
    NATIVE("rename0", "(Ljava/io/File;Ljava/io/File;)Z", rename_file),
    NATIVE("getNameMax0", "(Ljava/lang/String;)J", longest_name),
    NATIVE_SUFFIXED("checkAccess", "(Ljava/io/File;I)Z", check_access),
    NATIVE_SUFFIXED("getLastModifiedTime", "(Ljava/io/File;)J", last_modified),
    NATIVE_SUFFIXED("getLength", "(Ljava/io/File;)J", length),
    NATIVE_SUFFIXED("setPermission", "(Ljava/io/File;IZZ)Z", set_permission),
    NATIVE_SUFFIXED("createFileExclusively", "(Ljava/lang/String;)Z", create_file),
    NATIVE_SUFFIXED("list", "(Ljava/io/File;)[Ljava/lang/String;", list),
    NATIVE_SUFFIXED("createDirectory", "(Ljava/io/File;)Z", create_directory),
    NATIVE_SUFFIXED("setLastModifiedTime", "(Ljava/io/File;J)Z", set_last_modified),
    NATIVE_SUFFIXED("setReadOnly", "(Ljava/io/File;)Z", set_read_only),
    NATIVE_SUFFIXED("getSpace", "(Ljava/io/File;I)J", space),
    {0},
};

const NativeClass file_system_family[] = {NATIVE_CLASS("java/io/UnixFileSystem", file_system_natives), {0}};
