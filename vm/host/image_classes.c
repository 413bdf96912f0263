// The boot loader's view of the JDK image. Only the classes that are asked for enter the log.
#include "schemas/varint.h"
#include "support/containers.h"
#include "vm/host/door.h"
#include "vm/host/jdk_image.h"

#include <string.h>

static char *find_module(const Host *host, const char *package) {
    const char *module = host->image ? jdk_image_package_module(host->image, package) : NULL;
    char *copy = module ? text_copy(module) : NULL;
    errno = ENOENT;
    return copy;
}

const char *host_image_package_module(Host *host, const char *package) {
    ptrdiff_t known = shgeti(host->packages, package);
    if (known >= 0) return host->packages[known].value;
    char *module;
    DOOR_TEXT(host, IMAGE_PACKAGE, &module, find_module(host, package));
    arrput(host->kept, module);
    shput(host->packages, package, module);
    return module;
}

static int64_t find_class(const Host *host, const char *module, const char *name, JdkResource *resource) {
    char *path = text_format("/%s/%s.class", module, name);
    bool found = jdk_image_find(host->image, path, resource);
    free(path);
    return found ? (int64_t)resource->size : door_fail(ENOENT);
}

bool host_image_class(Host *host, const char *name, HostClassFile *found) {
    const char *slash = strrchr(name, '/');
    if (!slash) return false;
    if (host->stand_in.find_class) return host->stand_in.find_class(host->stand_in.context, name, found);
    char *package = text_format("%.*s", (int)(slash - name), name);
    const char *module = host_image_package_module(host, package);
    free(package);
    if (!module) return false;

    JdkResource resource = {0};
    int64_t size = DOOR(host, IMAGE_CLASS, DOOR_BLOB_LIMIT, find_class(host, module, name, &resource));
    if (size < 0) return false;
    uint8_t *bytes = door_blob(host, (uint8_t *)resource.bytes, (size_t)size);
    if (!door_is_live(host)) arrput(host->kept, bytes);
    *found = (HostClassFile){module, bytes, (uint32_t)size};
    return true;
}

// The call's id, the size, and for a long class the 0 that says that the log has not had these bytes before.
size_t host_image_class_preamble(const uint8_t *bytes, size_t room) {
    const size_t marks = room > 0 && bytes[-1] == 0;
    for (size_t back = marks + 1; back < room && back < HOST_CLASS_PREAMBLE; back++) {
        uint64_t size;
        if (*(bytes - back - 1) == CALL_IMAGE_CLASS && varint_read(bytes - back, bytes, &size) == bytes - marks &&
            size % 2 == 0)
            return back;
    }
    return 0;
}

HostClassFile host_image_class_from_log(Host *host) {
    host->call = CALL_IMAGE_CLASS;
    const size_t size = (size_t)door_replay_result(host, DOOR_BLOB_LIMIT);
    uint8_t *bytes = door_blob(host, NULL, size);
    arrput(host->kept, bytes);
    return (HostClassFile){NULL, bytes, (uint32_t)size};
}
