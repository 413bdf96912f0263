// Files that the VM writes on its own account: logs and heap dumps.
#include "schemas/support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct HostOutput {
    Host *host; // NULL if it is outside the log
    FILE *file; // NULL if a replay skips it
    char *path;
    int error; // the first
};

// Of the process, like the filter that lets a sealed replay write them.
static int *unlogged;

const int *outputs_unlogged(void) { return unlogged; }

// A device or a FIFO, such as /dev/null, holds nothing that could be lost.
static int create(const char *path, FILE **file) {
    struct stat status;
    bool is_sink = stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
    int os = open(path, O_WRONLY | O_CLOEXEC | (is_sink ? 0 : O_CREAT | O_EXCL), S_IRUSR | S_IWUSR);
    if (os < 0) return -1;
    *file = fdopen(os, "w");
    if (!*file) fatal("out of memory while opening %s", path);
    return 0;
}

static HostOutput *wrap(HostOutput output, const char *path, int error, Error *err) {
    if (error) {
        error_set(err, "cannot create %s: %s%s", path, host_error_text(error),
                  error == EEXIST ? "; remove it or choose another name" : "");
        return NULL;
    }
    output.path = text_copy(path);
    return memory_copy(&output, sizeof output);
}

HostOutput *host_output_create(Host *host, const char *path, Error *err) {
    HostOutput output = {.host = host};
    int32_t status = DOOR_STATUS(host, OUTPUT_CREATE, create(path, &output.file));
    return wrap(output, path, -status, err);
}

HostOutput *host_output_create_unlogged(const char *path, Error *err) {
    HostOutput output = {0};
    if (create(path, &output.file) != 0) return wrap(output, path, errno, err);
    arrput(unlogged, fileno(output.file));
    return wrap(output, path, 0, err);
}

void host_output_write(HostOutput *output, const void *bytes, size_t size) {
    if (output->file && !output->error && fwrite(bytes, 1, size, output->file) != size) output->error = errno;
}

void host_output_flush(HostOutput *output) {
    if (output->file && !output->error && fflush(output->file) != 0) output->error = errno;
}

static int finish(const HostOutput *output) {
    int status = fclose(output->file);
    return output->error ? door_fail(output->error) : status;
}

bool host_output_close(HostOutput *output, Error *err) {
    int error = 0;
    if (output->host)
        error = -DOOR_STATUS(output->host, OUTPUT_CLOSE, finish(output));
    else if (finish(output) != 0)
        error = errno;
    if (error) error_set(err, "cannot write %s: %s", output->path, host_error_text(error));
    free(output->path);
    free(output);
    return error == 0;
}
