// How the traces that were recorded before RULE_NATIVE_CODE met native libraries: all but the built-in ones were
// refused.
#include "support/text.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/natives/platform/libraries.h"

#include <string.h>

enum { LINKER_HANDLE = 2 };

// The linker would hide a failure to open its default library, so the refusal waits until a symbol is asked for.
#define LINKER_LIBRARY "libsyslookup.so"

static const char *const desktop[] = {
    "libawt_headless.so", "libawt_xawt.so", "libfontmanager.so", "libfreetype.so",     "liblcms.so", "libjavajpeg.so",
    "libmlib_image.so",   "libjsound.so",   "libjawt.so",        "libsplashscreen.so", NULL};

static Value refuse_desktop(Thread *t, const char *needed) {
    throw_new(t, CLASS_UnsatisfiedLinkError,
              "the program needs %s, and Tenure has no drawing, fonts, sound or image codecs; run that part on java",
              needed);
    return value_none();
}

// Every way of loading a library asks this first, with the file's name.
static Value find_built_in(Thread *t, const NativeArgs *args) {
    OWNED_TEXT file = arg_text(t, args, 0);
    if (!file) return value_none();
    if (library_is_built_in(file) || strcmp(file, "libawt.so") == 0 || strcmp(file, LINKER_LIBRARY) == 0)
        return value_ref(arg_object(args, 0));
    if (string_is_among(file, desktop)) return refuse_desktop(t, file);
    throw_new(t, CLASS_UnsatisfiedLinkError,
              "cannot load %s: Tenure cannot record native code; use the library's pure-Java mode if it has one", file);
    return value_none();
}

static Value load(Thread *t, const NativeArgs *args) {
    OWNED_TEXT file = arg_text(t, args, 1);
    if (!file) return value_none();
    JDK_VALUE(int64_t, t->vm, arg_object(args, 0), NativeLibraryImpl_handle) =
        strcmp(file, LINKER_LIBRARY) == 0 ? LINKER_HANDLE : BUILT_IN_HANDLE;
    return value_bool(true);
}

// No symbol has an address that Java could call.
static Value find_entry(Thread *t, const NativeArgs *args) {
    (void)t, (void)args;
    return value_long(0);
}

// Libraries that can do without java.lang.foreign.Linker expect this exception where there is none.
static Value refuse_foreign_call(Thread *t, const NativeArgs *args IGNORED) {
    throw_new(t, CLASS_UnsupportedOperationException,
              "Tenure cannot record calls into C through java.lang.foreign; run that part on java");
    return value_none();
}

static Value load_for_linker(Thread *t, const NativeArgs *args) {
    OWNED_TEXT path = arg_text(t, args, 1);
    if (!path) return value_none();
    return text_ends_with(path, "/" LINKER_LIBRARY) ? value_bool(true) : refuse_foreign_call(t, args);
}

static Value find_entry_by_handle(Thread *t, const NativeArgs *args) {
    return arg_long(args, 0) == BUILT_IN_HANDLE ? find_entry(t, args) : refuse_foreign_call(t, args);
}

static Value start_drawing(Thread *t, const NativeArgs *args) {
    OWNED_TEXT name = class_java_name(args->method->owner);
    return refuse_desktop(t, name);
}

static const Native library_natives[] = {
    NATIVE("findBuiltinLib", "(Ljava/lang/String;)Ljava/lang/String;", find_built_in),
    NATIVE("load", "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;ZZZ)Z", load,
           .releases = IN_17),
    NATIVE("unload", "(Ljava/lang/String;ZZJ)V", native_nothing_to_do, .releases = IN_17),
    NATIVE("findEntry0", "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;)J", find_entry,
           .releases = IN_17),
    NATIVE("load", "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;ZZ)Z", load,
           .releases = SINCE_21),
    NATIVE("unload", "(Ljava/lang/String;ZJ)V", native_nothing_to_do, .releases = SINCE_21),
    {0},
};

static const Native entry_natives[] = {NATIVE("findEntry0", "(JLjava/lang/String;)J", find_entry_by_handle), {0}};

static const Native raw_library_natives[] = {
    NATIVE("load0", "(Ljdk/internal/loader/RawNativeLibraries$RawNativeLibraryImpl;Ljava/lang/String;)Z",
           load_for_linker),
    NATIVE("unload0", "(Ljava/lang/String;J)V", native_nothing_to_do),
    {0},
};

static const Native downcall_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("makeDowncallStub",
           "(Ljava/lang/invoke/MethodType;Ljdk/internal/foreign/abi/ABIDescriptor;"
           "[Ljdk/internal/foreign/abi/VMStorage;[Ljdk/internal/foreign/abi/VMStorage;ZIZ)J",
           refuse_foreign_call),
    {0},
};

static const Native upcall_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("makeUpcallStub",
           "(Ljava/lang/invoke/MethodHandle;Ljdk/internal/foreign/abi/ABIDescriptor;"
           "Ljdk/internal/foreign/abi/UpcallLinker$CallRegs;ZJ)J",
           refuse_foreign_call),
    {0},
};

static const Native value_class_natives[] = {NATIVE("initIDs", "()V", native_nothing_to_do), {0}};
static const Native drawing_natives[] = {NATIVE("initIDs", "()V", start_drawing), {0}};
static const Native primitive_manager_natives[] = {
    NATIVE("initIDs",
           "(Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;"
           "Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;Ljava/lang/Class;)V",
           start_drawing),
    {0},
};

#define FORMERLY(name, table, ...) NATIVE_CLASS(name, table, .unless = UINT64_C(1) << RULE_NATIVE_CODE, __VA_ARGS__)

const NativeClass refused_libraries_family[] = {
    FORMERLY("jdk/internal/loader/NativeLibraries", library_natives),
    FORMERLY("jdk/internal/loader/NativeLibrary", entry_natives, .releases = SINCE_21),
    FORMERLY("jdk/internal/loader/RawNativeLibraries", raw_library_natives, .releases = SINCE_21),
    FORMERLY("jdk/internal/foreign/abi/NativeEntryPoint", downcall_natives, .releases = SINCE_21),
    FORMERLY("jdk/internal/foreign/abi/UpcallLinker", upcall_natives, .releases = SINCE_21),
    FORMERLY("java/awt/Toolkit", value_class_natives),
    FORMERLY("java/awt/Color", value_class_natives, .releases = UNTIL_21),
    FORMERLY("java/awt/Dimension", value_class_natives),
    FORMERLY("java/awt/Rectangle", value_class_natives, .releases = UNTIL_21),
    FORMERLY("java/awt/Insets", value_class_natives),
    FORMERLY("java/awt/Cursor", value_class_natives),
    FORMERLY("java/awt/Font", value_class_natives),
    FORMERLY("java/awt/Event", value_class_natives),
    FORMERLY("java/awt/AWTEvent", value_class_natives),
    FORMERLY("java/awt/event/InputEvent", value_class_natives),
    FORMERLY("java/awt/event/KeyEvent", value_class_natives),
    FORMERLY("java/awt/event/MouseEvent", value_class_natives),
    FORMERLY("java/awt/image/BufferedImage", value_class_natives),
    FORMERLY("java/awt/image/ColorModel", value_class_natives),
    FORMERLY("java/awt/image/IndexColorModel", value_class_natives),
    FORMERLY("java/awt/image/Kernel", value_class_natives),
    FORMERLY("java/awt/image/Raster", value_class_natives),
    FORMERLY("java/awt/image/SampleModel", value_class_natives),
    FORMERLY("java/awt/image/SinglePixelPackedSampleModel", value_class_natives),
    FORMERLY("sun/awt/image/ByteComponentRaster", value_class_natives),
    FORMERLY("sun/awt/image/ShortComponentRaster", value_class_natives),
    FORMERLY("sun/awt/image/IntegerComponentRaster", value_class_natives),
    FORMERLY("sun/awt/image/BytePackedRaster", value_class_natives),
    FORMERLY("java/awt/Component", drawing_natives),
    FORMERLY("java/awt/MenuComponent", drawing_natives, .releases = UNTIL_21),
    FORMERLY("sun/java2d/SurfaceData", drawing_natives),
    FORMERLY("sun/java2d/Disposer", drawing_natives),
    FORMERLY("sun/java2d/loops/GraphicsPrimitiveMgr", primitive_manager_natives),
    FORMERLY("sun/java2d/pipe/Region", drawing_natives),
    {0},
};
