// The system properties that come from the machine, and its time zone and user.
#include "support/text.h"
#include "vm/host/platform.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

#include <inttypes.h>
#include <string.h>

// The array that SystemProps.Raw reads. Its constants give the place of each property.
typedef struct {
    const Vm *vm;
    const Class *raw;
    char **values;
} Properties;

static const char *const fixed_properties[][2] = {
    {"file_separator", "/"},
    {"java_io_tmpdir", "/tmp"},
    {"line_separator", "\n"},
    {"os_name", "Linux"},
    {"path_separator", ":"},
    {"sun_arch_data_model", "64"},
    {"sun_cpu_endian", "little"},
    {"sun_io_unicode_encoding", "UnicodeLittle"},
    // In any locale, so that a name with non-ASCII letters works where `java` in the C locale would fail.
    {"sun_jnu_encoding", "UTF-8"},
};

// -1 if the class has none of that name.
static int32_t raw_constant(const Properties *properties, const char *name) {
    const Field *field =
        class_declared_field(properties->raw, symbol_find(properties->vm->symbols, name, strlen(name)), NULL);
    return field ? OBJECT_FIELD(const int32_t, properties->raw->mirror, field->offset) : -1;
}

// Does nothing if the release has no place for it.
static void set_property(const Properties *properties, const char *prefix, const char *name, const char *value) {
    OWNED_TEXT constant = text_format("_%s%s_NDX", prefix, name);
    const int32_t place = raw_constant(properties, constant);
    if (place >= 0) text_replace(&properties->values[place], text_copy(value));
}

static char *text_or(Host *host, HostText which, const char *otherwise) {
    char *text;
    return host_text(host, which, &text) == 0 ? text : text_copy(otherwise);
}

// A locale's name is language[_COUNTRY][.charset][@modifier].
static void set_locale(const Properties *properties, HostText which, const char *prefix) {
    OWNED_TEXT name = text_or(properties->vm->host, which, "C");
    const bool says_nothing = strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0;
    if (says_nothing) set_property(properties, prefix, "country", "US");
    const char *modifier = strchrnul(name, '@');
    if (strcmp(modifier, "@latin") == 0) set_property(properties, prefix, "script", "Latn");
    if (strcmp(modifier, "@cyrillic") == 0) set_property(properties, prefix, "script", "Cyrl");
    if (strcmp(modifier, "@nynorsk") == 0) set_property(properties, prefix, "variant", "NY");
    if (strcmp(modifier, "@valencia") == 0) set_property(properties, prefix, "variant", "valencia");
    char *country = name;
    name[strcspn(name, ".@")] = '\0';
    strsep(&country, "_");
    if (country) set_property(properties, prefix, "country", country);
    set_property(properties, prefix, "language", strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0 ? "en" : name);
}

static void set_encodings(const Properties *properties) {
    Host *host = properties->vm->host;
    OWNED_TEXT charset = text_or(host, HOST_CHARSET, "UTF-8");
    set_property(properties, "", "file_encoding", charset);
    set_property(properties, "", "native_encoding", charset);
    set_property(properties, "", "stdin_encoding", charset);
    const char *prefix = raw_constant(properties, "_stdout_encoding_NDX") < 0 ? "sun_" : "";
    if (host_is_terminal(host, HOST_STDOUT)) set_property(properties, prefix, "stdout_encoding", charset);
    if (host_is_terminal(host, HOST_STDERR)) set_property(properties, prefix, "stderr_encoding", charset);
}

static void set_host_properties(const Properties *properties) {
    Host *host = properties->vm->host;
    set_locale(properties, HOST_MESSAGE_LOCALE, "display_");
    set_locale(properties, HOST_FORMAT_LOCALE, "format_");
    set_encodings(properties);
    OWNED_TEXT processor = text_or(host, HOST_PROCESSOR, "unknown");
    set_property(properties, "", "os_arch", strcmp(processor, "x86_64") == 0 ? "amd64" : processor);
    OWNED_TEXT version = text_or(host, HOST_OS_VERSION, "unknown");
    set_property(properties, "", "os_version", version);
    OWNED_TEXT home = text_or(host, HOST_USER_HOME, "?");
    set_property(properties, "", "user_home", home);
    OWNED_TEXT user = NULL;
    const bool is_known = host_account_name(host, HOST_USERS, (uint32_t)host_number(host, HOST_USER_ID), &user) >= 0;
    set_property(properties, "", "user_name", is_known ? user : "?");
}

static Value platform_properties(Thread *t, const NativeArgs *args) {
    OWNED_TEXT folder = NULL;
    if (host_text(t->vm->host, HOST_CURRENT_DIRECTORY, &folder) < 0) {
        throw_new(t, CLASS_Error, "Properties init: Could not determine current working directory.");
        return value_none();
    }
    Properties properties = {.vm = t->vm, .raw = args->method->owner};
    const int32_t count = raw_constant(&properties, "FIXED_LENGTH");
    ASSERT(count > 0, "SystemProps.Raw does not give its length");
    char **values = properties.values = NEW_ARRAY(char *, count);
    set_property(&properties, "", "user_dir", folder);
    for (size_t i = 0; i < COUNT_OF(fixed_properties); i++)
        set_property(&properties, "", fixed_properties[i][0], fixed_properties[i][1]);
    set_host_properties(&properties);
    Handle array = jdk_array_new(t, CLASS_String, count);
    for (int32_t i = 0; i < count; i++) {
        if (values[i] && !thread_has_exception(t)) element_store_made(t, array, i, string_new(t, values[i]));
        free(values[i]);
    }
    free(values);
    return value_ref(handle_get(array));
}

static Value time_zone(Thread *t, const NativeArgs *args) {
    (void)args;
    OWNED_TEXT zone = NULL;
    return value_ref(host_text(t->vm->host, HOST_TIME_ZONE, &zone) == 0 ? string_new(t, zone) : NULL);
}

static Value offset_time_zone(Thread *t, const NativeArgs *args) {
    (void)args;
    int64_t east = host_number(t->vm->host, HOST_SECONDS_EAST_OF_GMT), minutes = imaxabs(east) / 60;
    OWNED_TEXT zone = text_format("GMT%c%02" PRId64 ":%02" PRId64, east < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return value_ref(string_new(t, east == 0 ? "GMT" : zone));
}

#define NUMBER_NATIVE(function, which)                                                 \
    static Value function(Thread *t, const NativeArgs *args __attribute__((unused))) { \
        return value_long(host_number(t->vm->host, which));                            \
    }

NUMBER_NATIVE(user_id, HOST_USER_ID)
NUMBER_NATIVE(effective_user_id, HOST_EFFECTIVE_USER_ID)
NUMBER_NATIVE(group_id, HOST_GROUP_ID)
NUMBER_NATIVE(effective_group_id, HOST_EFFECTIVE_GROUP_ID)

static const Native raw_natives[] = {NATIVE("platformProperties", "()[Ljava/lang/String;", platform_properties), {0}};

static const Native time_zone_natives[] = {
    NATIVE("getSystemTimeZoneID", "(Ljava/lang/String;)Ljava/lang/String;", time_zone),
    NATIVE("getSystemGMTOffsetID", "()Ljava/lang/String;", offset_time_zone),
    {0},
};

static const Native user_natives[] = {
    NATIVE("getuid", "()J", user_id),
    NATIVE("geteuid", "()J", effective_user_id),
    NATIVE("getgid", "()J", group_id),
    NATIVE("getegid", "()J", effective_group_id),
    {0},
};

const NativeClass platform_properties_family[] = {
    NATIVE_CLASS("jdk/internal/util/SystemProps$Raw", raw_natives),
    NATIVE_CLASS("java/util/TimeZone", time_zone_natives),
    NATIVE_CLASS("jdk/internal/misc/VM", user_natives),
    {0},
};
