// The system properties that come from the machine, and its time zone and user.
#include "vm/host/platform.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

#include <inttypes.h>
#include <string.h>

// Places in the array that SystemProps.Raw reads. The gaps are for proxies and other systems' properties.
enum {
    DISPLAY_LOCALE = 0,
    FILE_ENCODING = 4,
    FILE_SEPARATOR,
    FORMAT_LOCALE,
    TEMPORARY_DIRECTORY = 18,
    LINE_SEPARATOR,
    OS_ARCH,
    OS_NAME,
    OS_VERSION,
    PATH_SEPARATOR,
    DATA_MODEL = 28,
    CPU_ENDIAN,
    UNICODE_ENCODING = 31,
    FILE_NAME_ENCODING,
    STDERR_ENCODING = 34,
    STDOUT_ENCODING,
    USER_DIRECTORY,
    USER_HOME,
    USER_NAME,
    PROPERTY_COUNT,
};

// From the start of a locale's places.
enum { COUNTRY, LANGUAGE, SCRIPT, VARIANT };

static const char *const fixed_properties[PROPERTY_COUNT] = {
    [FILE_SEPARATOR] = "/",
    [TEMPORARY_DIRECTORY] = "/tmp",
    [LINE_SEPARATOR] = "\n",
    [OS_NAME] = "Linux",
    [PATH_SEPARATOR] = ":",
    [DATA_MODEL] = "64",
    [CPU_ENDIAN] = "little",
    [UNICODE_ENCODING] = "UnicodeLittle",
    // In any locale, so that a name with non-ASCII letters works where `java` in the C locale would fail.
    [FILE_NAME_ENCODING] = "UTF-8",
};

static char *text_or(Host *host, HostText which, const char *otherwise) {
    char *text;
    return host_text(host, which, &text) == 0 ? text : text_copy(otherwise);
}

// A locale's name is language[_COUNTRY][.charset][@modifier].
static void set_locale(Host *host, HostText which, char **places) {
    OWNED_TEXT name = text_or(host, which, "C");
    if (strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0) places[COUNTRY] = text_copy("US");
    const char *modifier = strchrnul(name, '@');
    if (strcmp(modifier, "@latin") == 0) places[SCRIPT] = text_copy("Latn");
    if (strcmp(modifier, "@cyrillic") == 0) places[SCRIPT] = text_copy("Cyrl");
    if (strcmp(modifier, "@nynorsk") == 0) places[VARIANT] = text_copy("NY");
    if (strcmp(modifier, "@valencia") == 0) places[VARIANT] = text_copy("valencia");
    char *country = name;
    name[strcspn(name, ".@")] = '\0';
    strsep(&country, "_");
    if (country) places[COUNTRY] = text_copy(country);
    places[LANGUAGE] = text_copy(strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0 ? "en" : name);
}

static void set_host_properties(Host *host, char **values) {
    set_locale(host, HOST_MESSAGE_LOCALE, values + DISPLAY_LOCALE);
    set_locale(host, HOST_FORMAT_LOCALE, values + FORMAT_LOCALE);
    values[FILE_ENCODING] = text_or(host, HOST_CHARSET, "UTF-8");
    if (host_is_terminal(host, HOST_STDOUT)) values[STDOUT_ENCODING] = text_copy(values[FILE_ENCODING]);
    if (host_is_terminal(host, HOST_STDERR)) values[STDERR_ENCODING] = text_copy(values[FILE_ENCODING]);
    OWNED_TEXT processor = text_or(host, HOST_PROCESSOR, "unknown");
    values[OS_ARCH] = text_copy(strcmp(processor, "x86_64") == 0 ? "amd64" : processor);
    values[OS_VERSION] = text_or(host, HOST_OS_VERSION, "unknown");
    values[USER_HOME] = text_or(host, HOST_USER_HOME, "?");
    if (host_account_name(host, HOST_USERS, (uint32_t)host_number(host, HOST_USER_ID), &values[USER_NAME]) < 0)
        values[USER_NAME] = text_copy("?");
}

static Value platform_properties(Thread *t, const NativeArgs *args) {
    (void)args;
    char *values[PROPERTY_COUNT] = {0};
    if (host_text(t->vm->host, HOST_CURRENT_DIRECTORY, &values[USER_DIRECTORY]) < 0) {
        throw_new(t, CLASS_Error, "Properties init: Could not determine current working directory.");
        return value_none();
    }
    for (int i = 0; i < PROPERTY_COUNT; i++)
        if (fixed_properties[i]) values[i] = text_copy(fixed_properties[i]);
    set_host_properties(t->vm->host, values);
    Handle array = jdk_array_new(t, CLASS_String, PROPERTY_COUNT);
    for (int i = 0; i < PROPERTY_COUNT; i++) {
        if (values[i] && !thread_has_exception(t)) element_store_made(t, array, i, string_new(t, values[i]));
        free(values[i]);
    }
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
