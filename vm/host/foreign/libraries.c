// Opening libraries, and looking into them.
#include "support/memory.h"
#include "vm/host/foreign/state.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char failure[1024];

// A library may be linked against these two, which `java` has open from its start. Here nothing starts that JVM: only
// its helpers for text are of use, and those of libjava, which go through JNI.
static void open_jdk_libraries(const char *java_home) {
    static const char *const names[] = {"server/libjvm.so", "libjava.so"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        OWNED_TEXT path = text_format("%s/lib/%s", java_home, names[i]);
        dlopen(path, RTLD_LAZY);
    }
}

static void *try_to_open(const char *path) {
    void *library = dlopen(path, RTLD_LAZY);
    if (!library) snprintf(failure, sizeof failure, "%s", dlerror());
    return library;
}

static void *open_library(const char *path, const char *java_home) {
    void *library = try_to_open(path);
    if (library || !(strstr(failure, "libjvm.so") || strstr(failure, "libjava.so"))) return library;
    open_jdk_libraries(java_home);
    return try_to_open(path);
}

static const char *open_failure(void) { return failure; }

uint64_t host_c_library_function(CLibraryFunction function) {
    switch (function) {
    case C_OPEN_LIBRARY: return (uintptr_t)open_library;
    case C_OPEN_FAILURE: return (uintptr_t)open_failure;
    case C_CLOSE_LIBRARY: return (uintptr_t)dlclose;
    default: return (uintptr_t)free;
    }
}

uint64_t host_c_symbol(Host *host, uint64_t library, const char *name) {
    return DOOR_ADDRESS(host, (uintptr_t)dlsym(pointer_at(library), name));
}

static char *path_at(uint64_t address) {
    Dl_info place;
    errno = ENOENT;
    return dladdr(pointer_at(address), &place) ? text_copy(place.dli_fname) : NULL;
}

char *host_c_library_at(Host *host, uint64_t address) {
    char *path;
    DOOR_TEXT(host, C_READ, &path, path_at(address));
    return path;
}
