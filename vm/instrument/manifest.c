#include "vm/instrument/manifest.h"

#include "vm/host/files.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/strings.h"

#include <ctype.h>
#include <strings.h>

// The main attributes, or NULL if there is no manifest or an exception is pending.
static Object *read_attributes(Thread *t, const char *path) {
    HANDLE_SCOPE(t);
    Handle name = handle_new(t, string_new(t, path));
    Handle jar =
        handle_new(t, handle_get(name) ? CONSTRUCT_JDK(t, JarFile_init, pass_ref(name), pass_int(false)) : NULL);
    Handle manifest = handle_new(t, handle_get(jar) ? CALL_JDK(t, JarFile_getManifest, pass_ref(jar)).ref : NULL);
    if (!thread_has_exception(t)) CALL_JDK(t, ZipFile_close, pass_ref(jar));
    if (thread_has_exception(t) || !handle_get(manifest)) return NULL;
    return CALL_JDK(t, Manifest_getMainAttributes, pass_ref(manifest)).ref;
}

// Without the spaces around it. NULL if it is absent or an exception is pending; the caller frees it.
static char *attribute_text(Thread *t, Handle attributes, const char *name) {
    HANDLE_SCOPE(t);
    if (!handle_get(attributes) || thread_has_exception(t)) return NULL;
    Handle key = handle_new(t, string_new(t, name));
    const Object *value =
        handle_get(key) ? CALL_JDK(t, Attributes_getValue, pass_ref(attributes), pass_ref(key)).ref : NULL;
    if (!value) return NULL;
    OWNED_TEXT text = string_to_utf8(t->vm, value);
    const char *start = text + strspn(text, " \t");
    size_t length = strlen(start);
    while (length > 0 && strchr(" \t", start[length - 1])) length--;
    return text_format("%.*s", (int)length, start);
}

static bool attribute_is_true(Thread *t, Handle attributes, const char *name) {
    OWNED_TEXT text = attribute_text(t, attributes, name);
    return text && strcasecmp(text, "true") == 0;
}

// An entry is the path of a URI, so a query is no part of it and %20 is a space.
static void decode_path(char *entry) {
    char *out = entry;
    for (const char *in = entry; *in && *in != '?'; in++) {
        if (*in == '%' && isxdigit((unsigned char)in[1]) && isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((const char[]){in[1], in[2], '\0'}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

// A relative entry starts from the folder that really holds the jar.
static StringList resolve_entries(Host *host, const char *jar, const char *text) {
    OWNED_TEXT real = NULL;
    if (host_real_path(host, jar, &real) < 0 || !strchr(real, '/')) return NULL;
    const int folder_length = (int)(strrchr(real, '/') - real);
    StringList entries = string_list_split(text, ' '), paths = NULL;
    for (ptrdiff_t i = 0; i < arrlen(entries); i++) {
        char *entry = entries[i];
        decode_path(entry);
        if (*entry == '/')
            string_list_add(&paths, entry);
        else if (*entry)
            string_list_take(&paths, text_format("%.*s/%s", folder_length, real, entry));
    }
    string_list_free(&entries);
    return paths;
}

bool manifest_read(Thread *t, const char *jar, const char *attribute, AgentManifest *manifest) {
    HANDLE_SCOPE(t);
    Handle attributes = handle_new(t, read_attributes(t, jar));
    if (thread_has_exception(t)) {
        OWNED_TEXT message = text_format("cannot read the agent's jar %s", jar);
        return throw_wrapped(t, CLASS_IllegalArgumentException, message);
    }
    manifest->class_name = attribute_text(t, attributes, attribute);
    manifest->can_redefine = attribute_is_true(t, attributes, "Can-Redefine-Classes");
    manifest->can_retransform = attribute_is_true(t, attributes, "Can-Retransform-Classes");
    manifest->can_set_prefix = attribute_is_true(t, attributes, "Can-Set-Native-Method-Prefix");
    OWNED_TEXT boot_class_path = attribute_text(t, attributes, "Boot-Class-Path");
    if (boot_class_path) manifest->boot_class_path = resolve_entries(t->vm->host, jar, boot_class_path);
    if (thread_has_exception(t)) return false;
    return manifest->class_name ||
           throw_new(t, CLASS_IllegalArgumentException, "%s is no agent: its manifest has no %s", jar, attribute);
}

void manifest_free(AgentManifest *manifest) {
    free(manifest->class_name);
    string_list_free(&manifest->boot_class_path);
}
