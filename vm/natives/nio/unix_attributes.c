// The system calls behind java.nio.file that read and set attributes, and name their owners.
#include "vm/host/clock.h"
#include "vm/host/files.h"
#include "vm/host/platform.h"
#include "vm/natives/library.h"
#include "vm/natives/nio/unix_exception.h"

enum { NANOS_PER_SECOND = 1000000000, MICROS_PER_SECOND = 1000000 };

// Fills the UnixFileAttributes that is argument `n`. Returns a status.
static int32_t stat_into(Thread *t, const NativeArgs *args, int32_t n, int32_t at, const char *path, int32_t flags) {
    HostStat stat;
    int32_t status = host_stat(t->vm->host, at, path, flags, &stat);
    if (status < 0) return status;
    host_clock_meet_file(t->vm->host, path, &stat);
#define SET(Type, field, value) JDK_VALUE(Type, t->vm, arg_object(args, n), UnixFileAttributes_##field) = (Type)(value)
    SET(int32_t, st_mode, stat.mode);
    SET(int64_t, st_ino, stat.inode);
    SET(int64_t, st_dev, stat.device);
    SET(int64_t, st_rdev, stat.special_device);
    SET(int32_t, st_nlink, stat.links);
    SET(int32_t, st_uid, stat.user);
    SET(int32_t, st_gid, stat.group);
    SET(int64_t, st_size, stat.size);
    SET(int64_t, st_atime_sec, stat.accessed.seconds);
    SET(int64_t, st_atime_nsec, stat.accessed.nanos);
    SET(int64_t, st_mtime_sec, stat.modified.seconds);
    SET(int64_t, st_mtime_nsec, stat.modified.nanos);
    SET(int64_t, st_ctime_sec, stat.changed.seconds);
    SET(int64_t, st_ctime_nsec, stat.changed.nanos);
    SET(int64_t, st_birthtime_sec, stat.created.seconds);
#undef SET
    const Field *created_nanos = t->vm->jdk.optional_fields[OPTIONAL_FIELD_UnixFileAttributes_st_birthtime_nsec];
    if (created_nanos) OBJECT_FIELD(int64_t, arg_object(args, n), created_nanos->offset) = stat.created.nanos;
    return 0;
}

static Value stat_path(Thread *t, const NativeArgs *args) {
    return unix_int(t, stat_into(t, args, 1, AT_FDCWD, arg_native_text(t, args, 0), 0));
}

static Value stat_error(Thread *t, const NativeArgs *args) {
    return value_int(-stat_into(t, args, 1, AT_FDCWD, arg_native_text(t, args, 0), 0));
}

static Value stat_link(Thread *t, const NativeArgs *args) {
    return unix_int(t, stat_into(t, args, 1, AT_FDCWD, arg_native_text(t, args, 0), AT_SYMLINK_NOFOLLOW));
}

static Value stat_open(Thread *t, const NativeArgs *args) {
    return unix_int(t, stat_into(t, args, 1, arg_int(args, 0), NULL, 0));
}

static Value stat_at(Thread *t, const NativeArgs *args) {
    return unix_int(t, stat_into(t, args, 3, arg_int(args, 0), arg_native_text(t, args, 1), arg_int(args, 2)));
}

static Value mode_or_zero(Thread *t, const NativeArgs *args) {
    HostStat stat;
    return value_int(host_stat(t->vm->host, AT_FDCWD, arg_native_text(t, args, 0), 0, &stat) == 0 ? (int32_t)stat.mode
                                                                                                  : 0);
}

static Value stat_volume(Thread *t, const NativeArgs *args) {
    HostVolume volume;
    if (!unix_check(t, host_stat_volume(t->vm->host, AT_FDCWD, arg_native_text(t, args, 0), &volume)))
        return value_none();
    Object *store = arg_object(args, 1);
    JDK_VALUE(int64_t, t->vm, store, UnixFileStoreAttributes_f_frsize) = volume.block_size;
    JDK_VALUE(int64_t, t->vm, store, UnixFileStoreAttributes_f_blocks) = volume.blocks;
    JDK_VALUE(int64_t, t->vm, store, UnixFileStoreAttributes_f_bfree) = volume.free_blocks;
    JDK_VALUE(int64_t, t->vm, store, UnixFileStoreAttributes_f_bavail) = volume.usable_blocks;
    return value_none();
}

// A file as the *at calls name it.
typedef struct {
    int32_t at;
    const char *path;
} Target;

// The first argument is the address of a path (a long) or a descriptor (an int).
static Target arg_target(const Thread *t, const NativeArgs *args) {
    bool is_path = args->parameter_slots[1] == 2;
    return is_path ? (Target){AT_FDCWD, arg_native_text(t, args, 0)} : (Target){arg_int(args, 0), NULL};
}

static Value set_mode(Thread *t, const NativeArgs *args) {
    Target file = arg_target(t, args);
    return unix_int(t, host_set_mode(t->vm->host, file.at, file.path, arg_int(args, 1)));
}

// Java passes no flag, since it is told that links must be followed.
static Value set_mode_at(Thread *t, const NativeArgs *args) {
    if (arg_int(args, 3) != 0) return unix_int(t, -ENOTSUP);
    return unix_int(t, host_set_mode(t->vm->host, arg_int(args, 0), arg_native_text(t, args, 1), arg_int(args, 2)));
}

static Value set_owner_with(Thread *t, const NativeArgs *args, int32_t flags) {
    Target file = arg_target(t, args);
    return unix_int(t, host_set_owner(t->vm->host, file.at, file.path, arg_int(args, 1), arg_int(args, 2), flags));
}

static Value set_owner(Thread *t, const NativeArgs *args) { return set_owner_with(t, args, 0); }

static Value set_link_owner(Thread *t, const NativeArgs *args) { return set_owner_with(t, args, AT_SYMLINK_NOFOLLOW); }

static HostTime time_of(int64_t count, int64_t per_second) {
    return (HostTime){count / per_second, count % per_second * (NANOS_PER_SECOND / per_second)};
}

static Value set_times(Thread *t, const NativeArgs *args, int64_t per_second, int32_t flags) {
    Target file = arg_target(t, args);
    HostTime accessed = time_of(arg_long(args, 1), per_second), modified = time_of(arg_long(args, 2), per_second);
    return unix_int(t, host_set_times(t->vm->host, file.at, file.path, accessed, modified, flags));
}

static Value set_micros(Thread *t, const NativeArgs *args) { return set_times(t, args, MICROS_PER_SECOND, 0); }

static Value set_nanos(Thread *t, const NativeArgs *args) { return set_times(t, args, NANOS_PER_SECOND, 0); }

static Value set_link_micros(Thread *t, const NativeArgs *args) {
    return set_times(t, args, MICROS_PER_SECOND, AT_SYMLINK_NOFOLLOW);
}

// Unlike the others, it takes times before 1970.
static Value set_nanos_at(Thread *t, const NativeArgs *args) {
    HostTime times[2];
    for (int32_t i = 0; i < 2; i++) {
        times[i] = time_of(arg_long(args, 2 + i), NANOS_PER_SECOND);
        if (times[i].nanos < 0) times[i] = (HostTime){times[i].seconds - 1, times[i].nanos + NANOS_PER_SECOND};
    }
    const char *path = arg_native_text(t, args, 1);
    return unix_int(t, host_set_times(t->vm->host, arg_int(args, 0), path, times[0], times[1], arg_int(args, 4)));
}

static Value get_extended(Thread *t, const NativeArgs *args) {
    Buffer value = arg_native_buffer(args, 2);
    const char *name = arg_native_text(t, args, 1);
    uint8_t *bytes = buffer_bytes(t, value, NATIVE_WRITE);
    if (!bytes) return unix_int(t, -EFAULT);
    int64_t count = host_attribute_get(t->vm->host, arg_int(args, 0), name, bytes, value.size);
    return unix_int(t, value.size ? buffer_store(t, value, count) : count);
}

static Value set_extended(Thread *t, const NativeArgs *args) {
    Buffer value = arg_native_buffer(args, 2);
    const uint8_t *bytes = buffer_bytes(t, value, NATIVE_READ);
    if (!bytes) return unix_int(t, -EFAULT);
    return unix_int(t,
                    host_attribute_set(t->vm->host, arg_int(args, 0), arg_native_text(t, args, 1), bytes, value.size));
}

static Value remove_extended(Thread *t, const NativeArgs *args) {
    return unix_int(t, host_attribute_remove(t->vm->host, arg_int(args, 0), arg_native_text(t, args, 1)));
}

static Value list_extended(Thread *t, const NativeArgs *args) {
    Buffer names = arg_native_buffer(args, 1);
    uint8_t *bytes = buffer_bytes(t, names, NATIVE_WRITE);
    int64_t count = bytes ? host_attribute_list(t->vm->host, arg_int(args, 0), bytes, names.size) : -EFAULT;
    return unix_int(t, names.size ? buffer_store(t, names, count) : count);
}

static Value account_name(Thread *t, const NativeArgs *args, HostAccounts accounts) {
    OWNED_TEXT name = NULL;
    int32_t status = host_account_name(t->vm->host, accounts, (uint32_t)arg_int(args, 0), &name);
    return unix_bytes(t, status, name);
}

static Value account_id(const Thread *t, const NativeArgs *args, HostAccounts accounts) {
    int64_t id = host_account_id(t->vm->host, accounts, arg_native_text(t, args, 0));
    return value_int(id < 0 ? -1 : (int32_t)id);
}

static Value user_name(Thread *t, const NativeArgs *args) { return account_name(t, args, HOST_USERS); }
static Value group_name(Thread *t, const NativeArgs *args) { return account_name(t, args, HOST_GROUPS); }
static Value user_id(Thread *t, const NativeArgs *args) { return account_id(t, args, HOST_USERS); }
static Value group_id(Thread *t, const NativeArgs *args) { return account_id(t, args, HOST_GROUPS); }

static const Native attribute_natives[] = {
    NATIVE("stat0", "(JLsun/nio/fs/UnixFileAttributes;)V", stat_path, .releases = IN_17),
    NATIVE("stat0", "(JLsun/nio/fs/UnixFileAttributes;)I", stat_error, .releases = SINCE_21),
    NATIVE("stat1", "(J)I", mode_or_zero, .releases = IN_17),
    NATIVE("lstat0", "(JLsun/nio/fs/UnixFileAttributes;)V", stat_link),
    NATIVE_SUFFIXED("fstat", "(ILsun/nio/fs/UnixFileAttributes;)V", stat_open),
    NATIVE("fstatat0", "(IJILsun/nio/fs/UnixFileAttributes;)V", stat_at),
    NATIVE("statvfs0", "(JLsun/nio/fs/UnixFileStoreAttributes;)V", stat_volume),
    NATIVE("chmod0", "(JI)V", set_mode),
    NATIVE_SUFFIXED("fchmod", "(II)V", set_mode),
    NATIVE("chown0", "(JII)V", set_owner),
    NATIVE_SUFFIXED("fchown", "(III)V", set_owner),
    NATIVE("lchown0", "(JII)V", set_link_owner),
    NATIVE("utimes0", "(JJJ)V", set_micros, .releases = UNTIL_21),
    NATIVE("futimes", "(IJJ)V", set_micros, .releases = IN_17),
    NATIVE("futimes0", "(IJJ)V", set_micros, .releases = IN_21),
    NATIVE("utimensat0", "(IJJJI)V", set_nanos_at, .releases = SINCE_25),
    NATIVE("fchmodat0", "(IJII)V", set_mode_at, .releases = SINCE_25),
    NATIVE("fchmodatNoFollowSupported0", "()Z", native_false, .releases = SINCE_25),
    NATIVE_SUFFIXED("futimens", "(IJJ)V", set_nanos),
    NATIVE("lutimes0", "(JJJ)V", set_link_micros, .releases = UNTIL_21),
    NATIVE("fgetxattr0", "(IJJI)I", get_extended),
    NATIVE("fsetxattr0", "(IJJI)V", set_extended),
    NATIVE("fremovexattr0", "(IJ)V", remove_extended),
    NATIVE("flistxattr", "(IJI)I", list_extended),
    NATIVE("getpwuid", "(I)[B", user_name),
    NATIVE("getgrgid", "(I)[B", group_name),
    NATIVE("getpwnam0", "(J)I", user_id),
    NATIVE("getgrnam0", "(J)I", group_id),
    {0},
};

const NativeClass unix_attributes_family[] = {NATIVE_CLASS("sun/nio/fs/UnixNativeDispatcher", attribute_natives), {0}};
