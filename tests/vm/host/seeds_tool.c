// Prints a seed for a fuzzer: with "image" a small module image, or else the log of a tour of the host.
#include "support/containers.h"
#include "tests/vm/host/small_image.h"
#include "tests/vm/host/tape.h"

#include <stdio.h>
#include <string.h>

static uint8_t *tour_log(void) {
    Tape tape = {0};
    void *folder = NULL;
    if (enter_empty_folder(&folder) != 0) abort();
    char *seen = tape_play(&tape, HOST_RECORD, getenv("JAVA_HOME"), tour);
    arrfree(seen);
    leave_folder(&folder);
    return tape.bytes;
}

int main(int argc, char **argv) {
    uint8_t *bytes = argc > 1 && strcmp(argv[1], "image") == 0 ? small_image("zip") : tour_log();
    bool written = fwrite(bytes, 1, arrlenu(bytes), stdout) == arrlenu(bytes);
    arrfree(bytes);
    return !written;
}
