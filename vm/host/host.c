#include "vm/host/door.h"

#include "support/containers.h"
#include "vm/host/jdk_image.h"

#include <string.h>
#include <sys/resource.h>

// As HotSpot does, so that a server runs out of descriptors no sooner here.
static void raise_descriptor_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

Host *host_open(HostMode mode, const HostLog *log, const char *java_home, Error *err) {
    JdkImage *image = NULL;
    if (mode != HOST_REPLAY && java_home) {
        char *path = text_format("%s/lib/modules", java_home);
        image = jdk_image_open(path, err);
        free(path);
        if (!image) return NULL;
    }
    Host *host = NEW(Host);
    host->mode = mode;
    host->rules = ALL_RULES;
    host->image = image;
    if (log) host->log = *log;
    sh_new_strdup(host->packages);
    descriptors_open_standard(host);
    streams_open(host);
    native_memory_open(host);
    mappings_open(host);
    if (door_is_live(host)) {
        raise_descriptor_limit();
        signals_open();
    }
    return host;
}

void host_close(Host *host) {
    if (!host) return;
    attach_close(host);
    c_code_close(host);
    windows_close(host);
    mappings_close(host);
    host_set_clock(host, (HostClock){0});
    native_memory_close(host);
    zip_streams_close_all(host);
    terminal_restore(host);
    streams_close(host);
    descriptors_close_all(host);
    if (door_is_live(host)) signals_close();
    jdk_image_close(host->image);
    for (ptrdiff_t i = 0; i < arrlen(host->kept); i++) free(host->kept[i]);
    arrfree(host->kept);
    shfree(host->packages);
    free(host->partial_blob);
    free(host);
}

HostMode host_mode(const Host *host) { return host->mode; }

void host_set_rules(Host *host, Rules rules) { host->rules = rules; }
void host_stop_replay(Host *host) { host->has_stopped = true; }

void host_detach(Host *host, HostStandIn stand_in) {
    host->stand_in = stand_in;
    host->clock.program.may_turn_real = false;
}

const char *host_error_text(int64_t error) {
    const char *text = strerrordesc_np((int)(error < 0 ? -error : error));
    return text ? text : "Unknown error";
}
