#include "vm/instrument/class_paths.h"

#include "support/text.h"
#include "vm/host/files.h"
#include "vm/instrument/transform.h"
#include "vm/runtime/boot_loader.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/strings.h"

static const Symbol *find_symbol(const Vm *vm, const char *text) {
    return symbol_find(vm->symbols, text, strlen(text));
}

bool class_path_add_to_system(Thread *t, const char *jar) {
    static const char name[] = "appendToClassPathForInstrumentation";
    HANDLE_SCOPE(t);
    const Vm *vm = t->vm;
    Handle loader = handle_new(t, CALL_JDK(t, ClassLoader_getSystemClassLoader).ref);
    Handle path = handle_new(t, handle_get(loader) ? string_new(t, jar) : NULL);
    if (!handle_get(path)) return false;
    Method *append = method_lookup(object_class(vm, handle_get(loader)), find_symbol(vm, name),
                                   find_symbol(vm, "(Ljava/lang/String;)V"));
    if (!append || method_is_static(append))
        return throw_new(t, CLASS_UnsupportedOperationException, "the system class loader has no method %s", name);
    call_method(t, append, (const Argument[]){pass_ref(loader), pass_ref(path)});
    return !thread_has_exception(t);
}

static void add_next_entry(Thread *t, Handle zip, Handle entries) {
    HANDLE_SCOPE(t);
    Handle entry = handle_new(t, CALL_JDK(t, Enumeration_nextElement, pass_ref(entries)).ref);
    if (!handle_get(entry)) return;
    OWNED_TEXT name = string_to_modified_utf8(t->vm, JDK_REF(t->vm, handle_get(entry), ZipEntry_name));
    if (!text_ends_with(name, ".class")) return;
    *strrchr(name, '.') = '\0';
    Handle stream = handle_new(t, CALL_JDK(t, ZipFile_getInputStream, pass_ref(zip), pass_ref(entry)).ref);
    const Object *bytes = handle_get(stream) ? CALL_JDK(t, InputStream_readAllBytes, pass_ref(stream)).ref : NULL;
    if (!bytes) return;
    boot_loader_add_class(t->vm, name, class_bytes_of_array(t->vm, bytes));
    CALL_JDK(t, InputStream_close, pass_ref(stream));
}

// All classes are read now. The boot loader then finds them with no Java code, which would take locks in the middle
// of any thread's class loading, and the jar may be deleted.
bool class_path_add_to_boot(Thread *t, const char *jar) {
    HANDLE_SCOPE(t);
    Handle path = handle_new(t, string_new(t, jar));
    Handle zip = handle_new(t, handle_get(path) ? CONSTRUCT_JDK(t, ZipFile_init, pass_ref(path)) : NULL);
    Handle entries = handle_new(t, handle_get(zip) ? CALL_JDK(t, ZipFile_entries, pass_ref(zip)).ref : NULL);
    if (handle_get(entries)) boot_loader_add_path(t->vm, jar, false);
    while (!thread_has_exception(t) && CALL_JDK(t, Enumeration_hasMoreElements, pass_ref(entries)).i)
        add_next_entry(t, zip, entries);
    if (!thread_has_exception(t)) CALL_JDK(t, ZipFile_close, pass_ref(zip));
    return !thread_has_exception(t) || throw_wrapped(t, CLASS_IllegalArgumentException, jar);
}

static bool add_to_library_path(Thread *t, const char *path) {
    HANDLE_SCOPE(t);
    Handle text = handle_new(t, string_new(t, path));
    Handle loader = handle_new(t, handle_get(text) ? CALL_JDK(t, ClassLoaders_bootLoader).ref : NULL);
    if (!handle_get(loader)) return false;
    if (CALL_JDK(t, BuiltinLoader_hasClassPath, pass_ref(loader)).i) {
        CALL_JDK(t, BuiltinLoader_appendClassPath, pass_ref(loader), pass_ref(text));
    } else if (!thread_has_exception(t)) {
        Handle made = handle_new(t, CONSTRUCT_JDK(t, ClassPath_init, pass_ref(text), pass_int(true)));
        if (handle_get(made)) CALL_JDK(t, BuiltinLoader_setClassPath, pass_ref(loader), pass_ref(made));
    }
    return !thread_has_exception(t);
}

void class_path_offer_to_boot(Thread *t, const char *path) {
    Vm *vm = t->vm;
    HostStat file;
    if (host_stat(vm->host, AT_FDCWD, path, 0, &file) < 0) return;
    const bool is_folder = S_ISDIR(file.mode);
    if ((is_folder || class_path_add_to_boot(t, path)) && vm->phase < PHASE_PROGRAM && add_to_library_path(t, path) &&
        is_folder)
        boot_loader_add_path(vm, path, true);
    exception_take(t);
}
