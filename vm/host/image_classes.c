// The boot loader's view of the JDK image. Only the classes that are asked for enter the log.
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
