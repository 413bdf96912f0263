// Files that the VM writes on its own account: logs and heap dumps.
#include "support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOG_ALTERNATIVES = 1000 };

struct HostOutput {
    Host *host;     // NULL if it is outside the log
    FILE *file;     // NULL if a replay skips it, or it is a stream
    int32_t stream; // HOST_STDOUT or HOST_STDERR if it leads there, else 0
    char *path;
    int error; // the first
};

// Of the process, like the filter that lets a sealed replay write them.
static int *unlogged;

const int *outputs_unlogged(void) { return unlogged; }

static int open_output(const char *path) {
    // Only a descriptor that was inherited lacks FD_CLOEXEC. Whoever passed it on has chosen what to keep of its file.
    int named = os_descriptor_named(path);
    if (named >= 0 && fcntl(named, F_GETFD) == 0 && (fcntl(named, F_GETFL) & O_ACCMODE) != O_RDONLY)
        return fcntl(named, F_DUPFD_CLOEXEC, STREAM_COUNT);
    // A device or a FIFO, such as /dev/null, holds nothing that could be lost.
    struct stat status;
    bool is_sink = stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
    return open(path, O_WRONLY | O_CLOEXEC | (is_sink ? 0 : O_CREAT | O_EXCL), S_IRUSR | S_IWUSR);
}

static int create(const char *path, FILE **file) {
    int os = open_output(path);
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

// Containers often make the log's usual path a link to /dev/stdout. A device can be opened anew with no harm.
static int32_t stream_behind(const char *path) {
    int named = os_descriptor_named(path);
    if (named == STDOUT_FILENO || named == STDERR_FILENO) return named;
    struct stat file, stream_file;
    if (stat(path, &file) != 0 || S_ISCHR(file.st_mode)) return 0;
    for (int32_t stream = HOST_STDOUT; stream <= HOST_STDERR; stream++)
        if (fstat(stream, &stream_file) == 0 && os_same_file(&file, &stream_file)) return stream;
    return 0;
}

// Returns the stream, 0 for a file, or -1 and errno.
static int create_log(const char *path, FILE **file) {
    int32_t stream = stream_behind(path);
    return stream ? stream : create(path, file);
}

// Where HotSpot moves an earlier log aside, Tenure leaves it alone.
HostOutput *host_output_create_log(Host *host, const char *path, Error *err) {
    HostOutput output = {.host = host};
    int32_t result = (int32_t)DOOR(host, OUTPUT_CREATE, HOST_STDERR, create_log(path, &output.file));
    output.stream = result > 0 ? result : 0;
    HostOutput *log = wrap(output, path, result < 0 ? -result : 0, err);
    for (int number = 0; result == -EEXIST && number < LOG_ALTERNATIVES; number++) {
        OWNED_TEXT alternative = text_format("%s.%d", path, number);
        result = DOOR_STATUS(host, OUTPUT_CREATE, create(alternative, &output.file));
        if (result != 0) continue;
        fprintf(stderr, "tenure: %s; logging to %s\n", err->message, alternative);
        log = wrap(output, alternative, 0, err);
    }
    return log;
}

HostOutput *host_output_create_unlogged(const char *path, Error *err) {
    HostOutput output = {0};
    if (create(path, &output.file) != 0) return wrap(output, path, errno, err);
    arrput(unlogged, fileno(output.file));
    return wrap(output, path, 0, err);
}

void host_output_write(HostOutput *output, const void *bytes, size_t size) {
    if (output->stream) host_print(output->host, output->stream, bytes, size);
    if (output->file && !output->error && fwrite(bytes, 1, size, output->file) != size) output->error = errno;
}

void host_output_flush(HostOutput *output) {
    if (output->file && !output->error && fflush(output->file) != 0) output->error = errno;
}

static int finish(const HostOutput *output) {
    int status = output->file ? fclose(output->file) : 0;
    return output->error ? door_fail(output->error) : status;
}

bool host_output_close(HostOutput *output, Error *err) {
    int error = 0;
    if (!output->host)
        error = finish(output) == 0 ? 0 : errno;
    else if (!output->host->has_stopped)
        error = -DOOR_STATUS(output->host, OUTPUT_CLOSE, finish(output));
    if (error) error_set(err, "cannot write %s: %s", output->path, host_error_text(error));
    free(output->path);
    free(output);
    return error == 0;
}
