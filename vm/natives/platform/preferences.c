// The lock files of java.util.prefs. These natives return errno values instead of throwing.
#include "vm/host/files.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

static Value change_mode(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 0);
    return value_int(path ? -host_set_mode(t->vm->host, AT_FDCWD, path, arg_int(args, 1)) : 0);
}

// Returns the descriptor, or 0, and the errno.
static Value lock_file(Thread *t, const NativeArgs *args) {
    Host *host = t->vm->host;
    OWNED_TEXT path = arg_text(t, args, 0);
    if (!path) return value_none();
    bool shared = arg_bool(args, 2);
    int32_t fd = host_file_open(host, AT_FDCWD, path, shared ? O_RDONLY : O_WRONLY | O_CREAT, arg_int(args, 1));
    int32_t status = fd < 0 ? fd : host_lock(host, fd, shared ? F_RDLCK : F_WRLCK, 0, 0);
    if (fd >= 0 && status < 0) host_close_descriptor(host, fd);
    return value_ref(int_array_of(t, (int32_t[]){status < 0 ? 0 : fd, -status}, 2));
}

static Value unlock_file(Thread *t, const NativeArgs *args) {
    return value_int(-host_close_descriptor(t->vm->host, arg_int(args, 0)));
}

static const Native preferences_natives[] = {
    NATIVE("chmod", "(Ljava/lang/String;I)I", change_mode),
    NATIVE("lockFile0", "(Ljava/lang/String;IZ)[I", lock_file),
    NATIVE("unlockFile0", "(I)I", unlock_file),
    {0},
};

const NativeClass preferences_family[] = {NATIVE_CLASS("java/util/prefs/FileSystemPreferences", preferences_natives),
                                          {0}};
