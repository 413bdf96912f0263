// Native libraries. The JDK's core ones pass for built in, and vm/foreign loads the rest.
#include "vm/natives/platform/libraries.h"

#include "vm/foreign/foreign.h"
#include "vm/host/mappings.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"

// Those whose natives Tenure has.
static const char *const built_in[] = {"libjava.so",  "libjimage.so",     "libzip.so",
                                       "libnio.so",   "libnet.so",        "libextnet.so",
                                       "libprefs.so", "libmanagement.so", "libmanagement_ext.so",
                                       "librmi.so",   "libinstrument.so", "libattach.so",
                                       NULL};

bool library_is_built_in(const char *file) { return string_is_among(file, built_in); }

// Every way of loading a library asks this first, with the file's name.
static Value find_built_in(Thread *t, const NativeArgs *args) {
    OWNED_TEXT file = arg_text(t, args, 0);
    return value_ref(file && library_is_built_in(file) ? arg_object(args, 0) : NULL);
}

// The arguments are a NativeLibraryImpl, the path, and whether it is built in.
static Value load_library(Thread *t, const NativeArgs *args, bool uses_jni, bool is_required) {
    Vm *vm = t->vm;
    OWNED_TEXT path = arg_text(t, args, 1);
    if (!path) return value_none();
    const uint64_t library = arg_bool(args, 2) ? BUILT_IN_HANDLE : foreign_open_library(t, path, is_required);
    if (!library) return value_bool(false);
    if (uses_jni && library != BUILT_IN_HANDLE) {
        const Object *from = JDK_REF(vm, arg_object(args, 0), NativeLibraryImpl_fromClass);
        const int32_t version =
            foreign_start_library(t, library, path, from ? mirror_class(vm, from)->loader : vm->boot_loader);
        if (thread_has_exception(t)) return value_none();
        JDK_VALUE(int32_t, vm, arg_object(args, 0), NativeLibraryImpl_jniVersion) = version;
    }
    JDK_VALUE(uint64_t, vm, arg_object(args, 0), NativeLibraryImpl_handle) = library;
    return value_bool(true);
}

static Value unload_library(Thread *t, bool uses_jni, uint64_t library) {
    if (library == BUILT_IN_HANDLE) return value_none();
    if (uses_jni) foreign_stop_library(t, library);
    if (!thread_has_exception(t)) foreign_close_library(t, library);
    return value_none();
}

static Value find_symbol(Thread *t, const NativeArgs *args, uint64_t library) {
    if (library == BUILT_IN_HANDLE) return value_long(0);
    OWNED_TEXT name = arg_text(t, args, 1);
    return (Value){.bits = name ? foreign_find_symbol(t->vm, library, name) : 0};
}

static Value load_17(Thread *t, const NativeArgs *args) {
    return load_library(t, args, arg_bool(args, 3), arg_bool(args, 4));
}
static Value load(Thread *t, const NativeArgs *args) { return load_library(t, args, true, arg_bool(args, 3)); }

static Value unload_17(Thread *t, const NativeArgs *args) {
    return unload_library(t, arg_bool(args, 2), (uint64_t)arg_long(args, 3));
}

static Value unload(Thread *t, const NativeArgs *args) { return unload_library(t, true, (uint64_t)arg_long(args, 2)); }

static Value find_entry_17(Thread *t, const NativeArgs *args) {
    return find_symbol(t, args, JDK_VALUE(const uint64_t, t->vm, arg_object(args, 0), NativeLibraryImpl_handle));
}

static Value find_entry(Thread *t, const NativeArgs *args) { return find_symbol(t, args, (uint64_t)arg_long(args, 0)); }

static Value load_raw(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 1);
    const uint64_t library = path ? foreign_open_library(t, path, false) : 0;
    JDK_VALUE(uint64_t, t->vm, arg_object(args, 0), RawNativeLibrary_handle) = library;
    return value_bool(library != 0);
}

static Value unload_raw(Thread *t, const NativeArgs *args) {
    return unload_library(t, false, (uint64_t)arg_long(args, 1));
}

// Only the pages that Java's own reader of the image touches are logged.
static Value image_buffer(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 0);
    int64_t size = 0, address = path ? host_map_image(t->vm->host, path, &size) : -1;
    if (address < 0) return value_ref(NULL);
    return value_ref(direct_buffer_new(t, (uint64_t)address, (int32_t)size));
}

#define LIBRARY "Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;"

static const Native library_natives[] = {
    NATIVE("findBuiltinLib", "(Ljava/lang/String;)Ljava/lang/String;", find_built_in),
    NATIVE("load", "(" LIBRARY "Ljava/lang/String;ZZZ)Z", load_17, .releases = IN_17),
    NATIVE("unload", "(Ljava/lang/String;ZZJ)V", unload_17, .releases = IN_17),
    NATIVE("findEntry0", "(" LIBRARY "Ljava/lang/String;)J", find_entry_17, .releases = IN_17),
    NATIVE("load", "(" LIBRARY "Ljava/lang/String;ZZ)Z", load, .releases = SINCE_21),
    NATIVE("unload", "(Ljava/lang/String;ZJ)V", unload, .releases = SINCE_21),
    {0},
};

static const Native raw_library_natives[] = {
    NATIVE("load0", "(Ljdk/internal/loader/RawNativeLibraries$RawNativeLibraryImpl;Ljava/lang/String;)Z", load_raw),
    NATIVE("unload0", "(Ljava/lang/String;J)V", unload_raw),
    {0},
};

static const Native entry_natives[] = {NATIVE("findEntry0", "(JLjava/lang/String;)J", find_entry), {0}};
static const Native image_natives[] = {
    NATIVE("getNativeMap", "(Ljava/lang/String;)Ljava/nio/ByteBuffer;", image_buffer), {0}};

const NativeClass libraries_family[] = {
    NATIVE_CLASS("jdk/internal/loader/NativeLibraries", library_natives),
    NATIVE_CLASS("jdk/internal/loader/NativeLibrary", entry_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/loader/RawNativeLibraries", raw_library_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/jimage/NativeImageBuffer", image_natives),
    {0},
};
