// A host log in memory, and a tour of the host's calls to record on it and replay from it.
#pragma once

#include "vm/host/host.h"

#include <setjmp.h>

typedef struct {
    uint8_t *bytes; // growable
    size_t position;
    jmp_buf stop;
    char failure[128]; // why the latest replay stopped; empty if it did not
} Tape;

// Makes calls, and appends what they answer to the growable text *seen.
typedef void Script(Host *host, char **seen);

// Runs the script on a new Host and returns the text, which the caller frees with arrfree. `java_home` may be NULL.
char *tape_play(Tape *tape, HostMode mode, const char *java_home, Script *script);
void script_note(char **seen, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Makes every call whose answer is more than a status. It works in the current folder, and leaves files there.
void tour(Host *host, char **seen);

// A cmocka fixture: an empty current folder for the test.
int enter_empty_folder(void **state);
int leave_folder(void **state);
