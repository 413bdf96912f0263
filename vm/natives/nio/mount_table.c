// The table of mounted file systems, in the format of fstab(5). Where Java expects a FILE *, it gets a block of native
// memory that holds the position and then the whole text.
#include "vm/natives/library.h"
#include "vm/natives/nio/unix_exception.h"

#include <mntent.h>
#include <stdio.h>
#include <string.h>

// Returns a copy of the next line, or NULL at the end.
static char *next_line(const Thread *t, const NativeArgs *args) {
    const Buffer head = native_buffer(arg_long(args, 0), sizeof(uint64_t));
    const uint64_t *position = (const uint64_t *)buffer_bytes(t, head, NATIVE_READ), start = head.position + head.size;
    const char *rest = position ? native_memory_text(host_native_memory(t->vm->host), start + *position) : NULL;
    if (!rest || !*rest) return NULL;
    size_t length = strcspn(rest, "\n");
    buffer_fill(t, head, &(uint64_t){*position + length + (rest[length] == '\n')});
    return text_format("%.*s\n", (int)length, rest);
}

static Value open_table(Thread *t, const NativeArgs *args) {
    NativeMemory *memory = host_native_memory(t->vm->host);
    OWNED uint8_t *text = NULL;
    int64_t size = host_read_file(t->vm->host, arg_native_text(t, args, 0), &text);
    if (!unix_check(t, size)) return value_none();
    uint64_t block = native_memory_allocate(memory, sizeof(uint64_t) + (uint64_t)size + 1);
    if (block == 0) return unix_int(t, -ENOMEM);
    buffer_fill(t, native_buffer((int64_t)(block + sizeof(uint64_t)), size), text);
    return value_long((int64_t)block);
}

static Value close_table(Thread *t, const NativeArgs *args) {
    native_memory_free(host_native_memory(t->vm->host), (uint64_t)arg_long(args, 0));
    return value_none();
}

static Value rewind_table(Thread *t, const NativeArgs *args) {
    buffer_fill(t, native_buffer(arg_long(args, 0), sizeof(uint64_t)), &(uint64_t){0});
    return value_none();
}

static Value line_length(Thread *t, const NativeArgs *args) {
    OWNED_TEXT line = next_line(t, args);
    return value_int(line ? (int32_t)strlen(line) : -1);
}

// False for a comment or an empty line.
static bool parse_entry(Thread *t, const NativeArgs *args, char *line) {
    size_t size = strlen(line);
    OWNED_TEXT parts = memory_alloc(size + 1);
    FILE *stream = fmemopen(line, size, "r");
    if (!stream) fatal("out of memory while reading the mount table");
    struct mntent entry;
    bool found = getmntent_r(stream, &entry, parts, (int)size + 1);
    fclose(stream);
    Handle result = arg_handle(args, 1);
    if (found && STORE_MADE(t, result, UnixMountEntry_name, bytes_of_text(t, entry.mnt_fsname)) &&
        STORE_MADE(t, result, UnixMountEntry_dir, bytes_of_text(t, entry.mnt_dir)) &&
        STORE_MADE(t, result, UnixMountEntry_fstype, bytes_of_text(t, entry.mnt_type)))
        STORE_MADE(t, result, UnixMountEntry_opts, bytes_of_text(t, entry.mnt_opts));
    return found;
}

static Value next_entry(Thread *t, const NativeArgs *args) {
    for (;;) {
        OWNED_TEXT line = next_line(t, args);
        if (!line) return value_int(-1);
        if (parse_entry(t, args, line)) return value_int(0);
    }
}

static const Native linux_natives[] = {
    NATIVE("init", "()V", native_nothing_to_do),
    NATIVE("setmntent0", "(JJ)J", open_table),
    NATIVE("getmntent0", "(JLsun/nio/fs/UnixMountEntry;JI)I", next_entry),
    NATIVE("endmntent", "(J)V", close_table),
    {0},
};

static const Native unix_natives[] = {
    NATIVE("rewind", "(J)V", rewind_table), NATIVE("getlinelen", "(J)I", line_length), {0}};

const NativeClass mount_table_family[] = {
    NATIVE_CLASS("sun/nio/fs/LinuxNativeDispatcher", linux_natives),
    NATIVE_CLASS("sun/nio/fs/UnixNativeDispatcher", unix_natives),
    {0},
};
