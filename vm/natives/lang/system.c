// What the VM says about itself, the standard streams, and the way out.
#include "support/containers.h"
#include "support/string_list.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"

// %d is the release.
static const char *const fixed_properties[][2] = {
    {"java.vm.specification.name", "Java Virtual Machine Specification"},
    {"java.vm.specification.vendor", "Oracle Corporation"},
    {"java.vm.specification.version", "%d"},
    // Tools that read object layouts, such as JOL, look for "OpenJDK" here.
    {"java.vm.name", "Tenure 64-Bit VM for OpenJDK"},
    {"java.vm.vendor", "Tenure"},
    {"java.vm.version", "%d+tenure"},
    {"java.vm.info", "interpreted mode"},
    {"jdk.debug", "release"},
    {"java.class.path", ""},
    {"java.library.path", "/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"},
};

static void add_property(StringList *list, const char *key, const char *value) {
    if (!value) return;
    string_list_add(list, key);
    string_list_add(list, value);
}

// Keys and values in turn. Of two equal keys, the later wins.
static Value raw_vm_properties(Thread *t, const NativeArgs *args IGNORED) {
    const Options *options = t->vm->options;
    StringList list = NULL;
    for (size_t i = 0; i < COUNT_OF(fixed_properties); i++) {
        OWNED_TEXT value = text_format(fixed_properties[i][1], t->vm->release->feature);
        add_property(&list, fixed_properties[i][0], value);
    }
    const char *more_libraries = options_property(options, "sun.boot.library.path");
    OWNED_TEXT libraries = more_libraries ? text_format("%s/lib:%s", options->jdk_home, more_libraries)
                                          : text_format("%s/lib", options->jdk_home);
    add_property(&list, "java.home", options->jdk_home);
    add_property(&list, "sun.boot.library.path", libraries);
    add_property(&list, "jdk.boot.class.path.append", options->boot_class_path_append);
    add_property(&list, "java.vm.compressedOopsMode", t->vm->layout.compressed_references ? "Zero based" : NULL);
    for (ptrdiff_t i = 0; i < arrlen(options->properties); i++) {
        if (options->properties[i].value == more_libraries) continue;
        add_property(&list, options->properties[i].key, options->properties[i].value);
    }
    Object *array = string_array_new(t, list);
    string_list_free(&list);
    return value_ref(array);
}

static Value set_stream(Thread *t, JdkField field, const NativeArgs *args) {
    object_store_ref(t, args->method->owner->mirror, t->vm->jdk.offsets[field], arg_object(args, 0));
    return value_none();
}

static Value system_set_in(Thread *t, const NativeArgs *args) { return set_stream(t, FIELD_System_in, args); }
static Value system_set_out(Thread *t, const NativeArgs *args) { return set_stream(t, FIELD_System_out, args); }
static Value system_set_err(Thread *t, const NativeArgs *args) { return set_stream(t, FIELD_System_err, args); }

static Value map_library_name(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 0)) return value_none();
    OWNED_TEXT name = string_to_utf8(t->vm, arg_object(args, 0));
    OWNED_TEXT file = text_format("lib%s.so", name);
    return value_ref(string_new(t, file));
}

static Value available_processors(Thread *t, const NativeArgs *args IGNORED) {
    return value_int((int32_t)t->vm->options->flags.ActiveProcessorCount);
}

static Value input_arguments(Thread *t, const NativeArgs *args IGNORED) {
    return value_ref(string_array_new(t, t->vm->options->input_arguments));
}

static Value preview_is_enabled(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(t->vm->options->enable_preview);
}

static Value before_shutdown(Thread *t, const NativeArgs *args IGNORED) {
    if (t->vm->tracker) track_moment(t->vm, CENSUS_SHUTDOWN);
    return value_none();
}

static Value shutdown_halt(Thread *t, const NativeArgs *args) { vm_exit(t, arg_int(args, 0)); }

static const Native raw_natives[] = {
    NATIVE("vmProperties", "()[Ljava/lang/String;", raw_vm_properties),
    {0},
};

static const Native system_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("mapLibraryName", "(Ljava/lang/String;)Ljava/lang/String;", map_library_name),
    NATIVE("setIn0", "(Ljava/io/InputStream;)V", system_set_in),
    NATIVE("setOut0", "(Ljava/io/PrintStream;)V", system_set_out),
    NATIVE("setErr0", "(Ljava/io/PrintStream;)V", system_set_err),
    {0},
};

static const Native runtime_natives[] = {
    NATIVE("availableProcessors", "()I", available_processors),
    {0},
};

static const Native shutdown_natives[] = {
    NATIVE("beforeHalt", "()V", before_shutdown),
    NATIVE("halt0", "(I)V", shutdown_halt),
    {0},
};

static const Native vm_natives[] = {
    NATIVE("initialize", "()V", native_nothing_to_do),
    NATIVE("getRuntimeArguments", "()[Ljava/lang/String;", input_arguments),
    {0},
};

static const Native management_natives[] = {
    NATIVE("getAvailableProcessors", "()I", available_processors),
    NATIVE("getVmArguments0", "()[Ljava/lang/String;", input_arguments),
    {0},
};

// There is no class data archive. A seed of 0 says that none is being dumped.
static const Native cds_natives[] = {
    NATIVE("isDumpingClassList0", "()Z", native_false, .releases = UNTIL_21),
    NATIVE("isDumpingArchive0", "()Z", native_false, .releases = UNTIL_21),
    NATIVE("isSharingEnabled0", "()Z", native_false, .releases = UNTIL_21),
    NATIVE("getCDSConfigStatus", "()I", native_zero, .releases = SINCE_25),
    NATIVE("needsClassInitBarrier0", "(Ljava/lang/Class;)Z", native_false, .releases = SINCE_25),
    NATIVE("initializeFromArchive", "(Ljava/lang/Class;)V", native_nothing_to_do),
    NATIVE("getRandomSeedForDumping", "()J", native_zero),
    {0},
};

static const Native preview_natives[] = {NATIVE("isPreviewEnabled", "()Z", preview_is_enabled), {0}};

static const Native atomic_long_natives[] = {
    NATIVE("VMSupportsCS8", "()Z", native_true),
    {0},
};

// With no vector registers to report, the Vector API computes in Java.
static Value no_vector_lanes(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_int(-1); }

static Value no_processor_features(Thread *t, const NativeArgs *args IGNORED) { return value_ref(string_new(t, "")); }

static const Native vector_natives[] = {
    NATIVE("getCPUFeatures", "()Ljava/lang/String;", no_processor_features, .releases = SINCE_25),
    NATIVE("registerNatives", "()I", native_nothing_to_do),
    NATIVE("getMaxLaneCount", "(Ljava/lang/Class;)I", no_vector_lanes),
    {0},
};

const NativeClass system_family[] = {
    NATIVE_CLASS("jdk/internal/util/SystemProps$Raw", raw_natives),
    NATIVE_CLASS("java/lang/System", system_natives),
    NATIVE_CLASS("java/lang/Runtime", runtime_natives),
    NATIVE_CLASS("java/lang/Shutdown", shutdown_natives),
    NATIVE_CLASS("jdk/internal/misc/VM", vm_natives),
    NATIVE_CLASS("sun/management/VMManagementImpl", management_natives),
    NATIVE_CLASS("jdk/internal/misc/PreviewFeatures", preview_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/misc/CDS", cds_natives),
    NATIVE_CLASS("java/util/concurrent/atomic/AtomicLong", atomic_long_natives, .releases = UNTIL_21),
    NATIVE_CLASS("jdk/internal/vm/vector/VectorSupport", vector_natives),
    {0},
};
