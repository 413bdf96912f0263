// The input is the log that a tour of the host's calls is replayed from.
#include "support/containers.h"
#include "tests/vm/host/tape.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
const char *__asan_default_options(void);

// A replay that diverges ends the process, so the call in progress frees nothing.
const char *__asan_default_options(void) { return "detect_leaks=0"; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Tape tape = {0};
    if (size > 0) memcpy(arraddnptr(tape.bytes, size), data, size);
    char *seen = tape_play(&tape, HOST_REPLAY, NULL, tour);
    arrfree(seen);
    arrfree(tape.bytes);
    return 0;
}
