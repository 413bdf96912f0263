// sample_tool record | replay TRACE OBJECTS: the sample run, ended as the VM ends one.
// PRINTS and WRONG_OBJECT set those parts of it. From the write numbered FAIL_WRITE on, the disk is full.
// With HANG, it blocks for ever in place of finishing; with DISCARD, it discards the trace.
// A replay also writes the trace NEW_TRACE, and with MORE_INPUT reads past the last input.
#include "recorder/inputs.h"
#include "schemas/sqlite.h"
#include "support/fatal.h"
#include "tests/recorder/sample_run.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Recorder *recorder;
static uint64_t writes_left;

static uint64_t setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 0;
}

static ssize_t write_until_full(int descriptor, const void *bytes, size_t size, off_t offset) {
    if (writes_left == 0) {
        errno = ENOSPC;
        return -1;
    }
    writes_left--;
    return pwrite(descriptor, bytes, size, offset);
}

static void limit_writes(uint64_t count) {
    writes_left = count;
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    files->xSetSystemCall(files, "pwrite", (sqlite3_syscall_ptr)write_until_full);
    files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)write_until_full);
}

static void abandon(void) { recorder_abandon(recorder); }

int main(int count, char **arguments) {
    if (count != 4) fatal("usage: sample_tool record | replay TRACE OBJECTS");
    if (setting("FAIL_WRITE")) limit_writes(setting("FAIL_WRITE") - 1);
    Error err;
    bool records = strcmp(arguments[1], "record") == 0;
    recorder =
        records ? recorder_create(arguments[2], setting("FORCE"), &err) : recorder_open_replay(arguments[2], &err);
    if (!recorder) fatal("%s", err.message);
    fatal_set_cleanup(abandon);
    const char *output = getenv("NEW_TRACE");
    if (output && !recorder_write_replay(recorder, output, false, &err)) fatal("%s", err.message);
    sample_run(recorder, (SampleRun){strtoull(arguments[3], NULL, 10), setting("WRONG_OBJECT"), setting("PRINTS")});
    if (setting("MORE_INPUT")) recorder_read_integer(recorder);
    fatal_set_cleanup(NULL);
    if (setting("HANG")) pause();
    if (setting("DISCARD")) {
        recorder_discard(recorder);
    } else if (!recorder_finish(recorder, SAMPLE_EXIT_STATUS, NULL, &err)) {
        fatal("%s", err.message);
    }
    return 0;
}
