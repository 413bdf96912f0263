// The one door to the outside. Every OS call made for the program goes through a Host, which runs it live, runs it and
// logs the answer, or takes the answer from the log. Callers cannot tell which, provided that a replay makes the same
// calls in the same order. vm/host knows no VM type; nothing here collects or switches threads.
//
// In all of vm/host:
// - A call that returns int64_t or int32_t fails with a negated errno.
// - A descriptor is Tenure's own small number, the same in every mode; 0, 1 and 2 are the standard streams.
// - No call but host_poll and a write to stdout or stderr waits. One that would have to fails with -EAGAIN.
// - When the log has no fitting answer, the call does not return: see HostLog.diverged.
#pragma once

#include "schemas/rules.h"
#include "support/error.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct Host Host;

typedef enum { HOST_LIVE, HOST_RECORD, HOST_REPLAY } HostMode;

// Where answers go to or come from: a plain stream of bytes, which a replay does not trust.
typedef struct {
    void *context;
    // HOST_RECORD: appends to the stream.
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    // HOST_REPLAY: takes exactly `size` bytes from the stream. Does not return if it has ended or is damaged.
    void (*read)(void *context, uint8_t *bytes, size_t size);
    // HOST_REPLAY: whether all of a complete stream has been read.
    bool (*has_ended)(void *context);
    // HOST_REPLAY: the stream does not answer the call that was made. Does not return.
    void (*diverged)(void *context, const char *what);
    // Any mode, optional: sees what is printed on descriptor 1 or 2, for the digest.
    void (*printed)(void *context, int32_t stream, const uint8_t *bytes, size_t size);
    // Optional: whether the stream itself is being written to this file, which in a replay is a copy.
    bool (*is_stored_in)(void *context, const struct stat *file);
    // HOST_RECORD, optional: see host_end_sharing. It may return in a forked copy, whose stdout and stderr it may have
    // pointed to other regular files.
    void (*branch)(void *context);
    bool is_silent; // HOST_REPLAY: what is printed goes to `printed` alone
} HostLog;

// Opens the image of the JDK in `java_home`, except in a replay, which touches no file. `log` is copied, and may be
// NULL for HOST_LIVE. With a NULL `java_home` there are no classes. Returns NULL on failure. One Host is live at a
// time.
Host *host_open(HostMode mode, const HostLog *log, const char *java_home, Error *err);
// Restores the terminal and frees all that the Host owns.
void host_close(Host *host);
HostMode host_mode(const Host *host);
// For the replay of an older trace, before the first call. A Host starts with all rules.
void host_set_rules(Host *host, Rules rules);
// A replay ends before its log does, so the closing of its outputs is not the next thing there.
void host_stop_replay(Host *host);

// Calls HostLog.branch, unless that has been done, and gives the process that it returns in its own file positions and
// signals. The Host does this by itself before the first call that copies of the process could not have in common.
void host_end_sharing(Host *host);

// The text for a negated or plain errno, in English on every host.
const char *host_error_text(int64_t error);

// ---- Classes of the JDK image. The Host owns the results, until it closes.

typedef struct {
    const char *module;
    const uint8_t *bytes;
    uint32_t size;
} HostClassFile;

// Finds "java/lang/Object" in whichever module of the image has its package, defined to the boot loader or not.
bool host_image_class(Host *host, const char *name, HostClassFile *found);
// The module of the image that holds the package "java/lang", or NULL.
const char *host_image_package_module(Host *host, const char *package);

// ---- For a copy of a replay, which departs from the log

typedef struct {
    void *context;
    void (*refuse)(void *context); // any call that would need the log. Does not return
    bool (*find_class)(void *context, const char *name, HostClassFile *found);
} HostStandIn;

// From here on, real time stands still.
void host_detach(Host *host, HostStandIn stand_in);
// If the log has a class of the image at `bytes`, how far before them host_image_class_from_log must start; else 0.
// It looks back at most `room` bytes, of which HOST_CLASS_PREAMBLE are enough.
enum { HOST_CLASS_PREAMBLE = 8 };
size_t host_image_class_preamble(const uint8_t *bytes, size_t room);
// It has no module.
HostClassFile host_image_class_from_log(Host *host);

// ---- Files and output of the VM itself

enum { HOST_STDIN = 0, HOST_STDOUT = 1, HOST_STDERR = 2 };

// Reads a whole file of at most 1 GiB, and returns its size. The caller frees *bytes, which end in an extra NUL.
int64_t host_read_file(Host *host, const char *path, uint8_t **bytes);

// Prints what Java flags ask for (a GC log), in every mode and in order with the program's output. Feeds the digest.
// Tenure's own messages do not come here: they go straight to stderr.
void host_print(Host *host, int32_t stream, const char *text, size_t size);

// A file that Java flags ask the VM to write: a log or a heap dump. It is buffered, has mode 0600, and never replaces
// an existing file. A replay writes nothing, and reports what the recording met.
typedef struct HostOutput HostOutput;
// Returns NULL on failure.
HostOutput *host_output_create(Host *host, const char *path, Error *err);
// The same for a log. If `path` is taken, it says so and takes the first free PATH.N. If `path` leads to stdout or
// stderr, writes go to host_print.
HostOutput *host_output_create_log(Host *host, const char *path, Error *err);
// A file that the user asks a replay itself for. It is outside the log, and must be created before host_seal.
HostOutput *host_output_create_unlogged(const char *path, Error *err);
// A failure is kept for host_output_close.
void host_output_write(HostOutput *output, const void *bytes, size_t size);
void host_output_flush(HostOutput *output);
// Frees `output`, and reports the first write that failed.
bool host_output_close(HostOutput *output, Error *err);

// ---- The process

int32_t host_process_id(Host *host);
// The variable's value, which the caller frees, or NULL.
char *host_environment_value(Host *host, const char *name);

// For a replay, once its files are open: gives up, for good and for all threads, every system call but those that
// manage memory, read the files that this process opened, write stdout, stderr and the unlogged outputs, and exit.
// It may also write at any offset of an open file that the log is stored in, and read and write `channel`, unless that
// is -1.
bool host_seal(const Host *host, int channel, Error *err);
// The same for the debugger's. It may fork siblings, and receive their descriptors, on two channels.
bool host_seal_for_forks(const Host *host, int first_channel, int second_channel, Error *err);
