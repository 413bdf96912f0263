// CRC32 and Adler32.
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

#include <zlib.h>

static Value update(const Thread *t, const NativeArgs *args, const uint8_t *bytes, size_t size) {
    clock_add_bytes(t->vm, 2 * size);
    uint32_t sum = (uint32_t)arg_int(args, 0);
    bool is_crc = args->method->owner == t->vm->jdk.classes[CLASS_CRC32];
    return value_int((int32_t)(is_crc ? crc32_z : adler32_z)(sum, bytes, size));
}

static Value update_buffer(Thread *t, const NativeArgs *args, Buffer buffer) {
    const uint8_t *bytes = buffer_bytes(t, buffer, NATIVE_READ);
    return bytes ? update(t, args, bytes, buffer.size) : throw_errno(t, "java/lang/InternalError", EFAULT);
}

static Value update_byte(Thread *t, const NativeArgs *args) {
    return update(t, args, &(uint8_t){(uint8_t)arg_int(args, 1)}, 1);
}

static Value update_array(Thread *t, const NativeArgs *args) {
    return update_buffer(t, args, arg_array_buffer(args, 1));
}

static Value update_native(Thread *t, const NativeArgs *args) {
    Buffer whole = native_buffer(arg_long(args, 1), (int64_t)arg_int(args, 2) + arg_int(args, 3));
    return update_buffer(t, args, buffer_after(whole, (size_t)arg_int(args, 2)));
}

static const Native crc_natives[] = {
    NATIVE("update", "(II)I", update_byte),
    NATIVE("updateBytes0", "(I[BII)I", update_array),
    NATIVE("updateByteBuffer0", "(IJII)I", update_native),
    {0},
};

static const Native adler_natives[] = {
    NATIVE("update", "(II)I", update_byte),
    NATIVE("updateBytes", "(I[BII)I", update_array),
    NATIVE("updateByteBuffer", "(IJII)I", update_native),
    {0},
};

const NativeClass checksums_family[] = {
    NATIVE_CLASS("java/util/zip/CRC32", crc_natives),
    NATIVE_CLASS("java/util/zip/Adler32", adler_natives),
    {0},
};
