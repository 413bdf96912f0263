#include "tests/vm/host/tape.h"

#include "support/containers.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void tape_stop(void *context, const char *why) {
    Tape *tape = context;
    snprintf(tape->failure, sizeof tape->failure, "%s", why);
    longjmp(tape->stop, 1);
}

static void tape_write(void *context, const uint8_t *bytes, size_t size) {
    Tape *tape = context;
    memcpy(arraddnptr(tape->bytes, size), bytes, size);
}

static void tape_read(void *context, uint8_t *bytes, size_t size) {
    Tape *tape = context;
    if (size > arrlenu(tape->bytes) - tape->position) tape_stop(tape, "the tape has ended");
    memcpy(bytes, tape->bytes + tape->position, size);
    tape->position += size;
}

static bool tape_has_ended(void *context) {
    const Tape *tape = context;
    return tape->position == arrlenu(tape->bytes);
}

static void run_until_stopped(Tape *tape, Host *host, Script *script, char **seen) {
    if (setjmp(tape->stop) == 0) script(host, seen);
}

char *tape_play(Tape *tape, HostMode mode, const char *java_home, Script *script) {
    HostLog log = {
        .context = tape, .write = tape_write, .read = tape_read, .has_ended = tape_has_ended, .diverged = tape_stop};
    Error err;
    Host *host = host_open(mode, &log, java_home, &err);
    if (!host) abort();
    tape->position = 0;
    tape->failure[0] = '\0';
    char *seen = NULL;
    run_until_stopped(tape, host, script, &seen);
    host_close(host);
    arrput(seen, '\0');
    return seen;
}

void script_note(char **seen, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT text = text_format_list(format, args);
    va_end(args);
    for (const char *c = text; *c; c++) arrput(*seen, *c);
    arrput(*seen, '\n');
}

int enter_empty_folder(void **state) {
    char folder[] = "/tmp/tenure-host-XXXXXX";
    *state = getcwd(NULL, 0);
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_folder(void **state) {
    OWNED_TEXT folder = getcwd(NULL, 0);
    OWNED_TEXT previous = *state;
    return folder && chdir(previous) == 0 ? nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) : -1;
}
