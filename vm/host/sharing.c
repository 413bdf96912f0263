// A start that forked copies of the process have in common. It lasts while the program only looks at the outside, so
// all that is open then is files and folders that it reads, and the standard streams.
#include "support/containers.h"
#include "support/text.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// A file that is opened anew has a position of its own.
static void take_own_position(const Descriptor *descriptor) {
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor->os);
    const off_t position = lseek(descriptor->os, 0, SEEK_CUR);
    const int own = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (own < 0 || lseek(own, position, SEEK_SET) < 0 ||
        dup3(own, descriptor->os, descriptor->os == STDIN_FILENO ? 0 : O_CLOEXEC) < 0)
        fatal("cannot open one of the program's files again for another run: %s", host_error_text(errno));
    close(own);
}

void host_end_sharing(Host *host) {
    void (*const branch)(void *) = host->log.branch;
    if (!branch) return;
    host->log.branch = NULL;
    branch(host->log.context);
    signals_reopen_after_fork();
    clock_resume_after_fork(host);
    for (const Descriptor *d = host->descriptors; d < arrend(host->descriptors); d++)
        if (d->open && !d->stream) take_own_position(d);
}

void sharing_before_call(Host *host, Call call) {
    // With only such files open, none of these has an effect outside.
    static const bool is_harmless[] = {
        [CALL_POLL] = true,           [CALL_SIGNAL_SET] = true,
        [CALL_IMAGE_CLASS] = true,    [CALL_IMAGE_PACKAGE] = true,
        [CALL_IMAGE_MAP] = true,      [CALL_OPEN] = true,
        [CALL_READ] = true,           [CALL_WRITE] = true,
        [CALL_CLOSE] = true,          [CALL_SEEK] = true,
        [CALL_SIZE] = true,           [CALL_AVAILABLE] = true,
        [CALL_STAT] = true,           [CALL_ACCESS] = true,
        [CALL_READ_LINK] = true,      [CALL_REAL_PATH] = true,
        [CALL_DIRECTORY_NEXT] = true, [CALL_NUMBER] = true,
        [CALL_TEXT] = true,           [CALL_ENVIRONMENT] = true,
        [CALL_VARIABLE] = true,       [CALL_ACCOUNT_NAME] = true,
        [CALL_ACCOUNT_ID] = true,     [CALL_IS_TERMINAL] = true,
        [CALL_DEFLATE] = true,        [CALL_DEFLATE_DICTIONARY] = true,
        [CALL_STATUS_FLAGS] = true,   [CALL_STAT_VOLUME] = true,
        [CALL_CLOCK] = true,          [CALL_MEMORY_CHANGE] = true,
    };
    if (call >= COUNT_OF(is_harmless) || !is_harmless[call]) host_end_sharing(host);
}

void sharing_before_open(Host *host, int at, const char *path, int flags) {
    struct stat file;
    const bool only_reads = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY;
    const bool is_special = fstatat(at, path, &file, 0) == 0 && !S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode);
    if (!only_reads || is_special || text_after(path, "/proc/self/") || text_after(path, "/dev/"))
        host_end_sharing(host);
}
