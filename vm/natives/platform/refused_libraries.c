// How the traces of format 1, all of Java 17, met native libraries: all but the built-in ones were refused.
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/natives/platform/libraries.h"

#include <string.h>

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
    if (library_is_built_in(file) || strcmp(file, "libawt.so") == 0) return value_ref(arg_object(args, 0));
    if (string_is_among(file, desktop)) return refuse_desktop(t, file);
    throw_new(t, CLASS_UnsatisfiedLinkError,
              "cannot load %s: Tenure cannot record native code; use the library's pure-Java mode if it has one", file);
    return value_none();
}

static Value start_drawing(Thread *t, const NativeArgs *args) {
    OWNED_TEXT name = class_java_name(args->method->owner);
    return refuse_desktop(t, name);
}

static const Native library_natives[] = {
    NATIVE("findBuiltinLib", "(Ljava/lang/String;)Ljava/lang/String;", find_built_in),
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

#define FORMERLY(name, table) NATIVE_CLASS(name, table, .releases = IN_17, .unless = UINT64_C(1) << RULE_NATIVE_CODE)

const NativeClass refused_libraries_family[] = {
    FORMERLY("jdk/internal/loader/NativeLibraries", library_natives),
    FORMERLY("java/awt/Toolkit", value_class_natives),
    FORMERLY("java/awt/Color", value_class_natives),
    FORMERLY("java/awt/Dimension", value_class_natives),
    FORMERLY("java/awt/Rectangle", value_class_natives),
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
    FORMERLY("java/awt/MenuComponent", drawing_natives),
    FORMERLY("sun/java2d/SurfaceData", drawing_natives),
    FORMERLY("sun/java2d/Disposer", drawing_natives),
    FORMERLY("sun/java2d/loops/GraphicsPrimitiveMgr", primitive_manager_natives),
    FORMERLY("sun/java2d/pipe/Region", drawing_natives),
    {0},
};
