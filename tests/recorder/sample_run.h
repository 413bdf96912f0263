// A made-up run that needs no VM. Everything about an object follows from its id, so a test can say in SQL what to
// expect:
// - Its size is 16 + 8 * (id % 5), its birth tick 3 * id, and its stack 1 + id % 2.
// - Its class is Rare for ids 50001 to 50010, and otherwise Even or Odd.
// - A collection follows every SAMPLE_GC_PERIOD objects. A multiple of 7 is promoted by the next one and is live at
//   exit; any other is taken by it, with a lifetime of 8 bytes if its id is odd and 0 if not.
// - A multiple of 4 is locked and unlocked.
#pragma once

#include "recorder/recorder.h"

enum { SAMPLE_GC_PERIOD = 40000, SAMPLE_EXIT_STATUS = 3 };

#define SAMPLE_SECRET "the-password-is-swordfish"

typedef struct {
    uint64_t objects;
    uint64_t wrong_object; // gets another size, if not 0
    bool prints;           // writes a line to stdout, and pauses, for each thousand objects
} SampleRun;

// Records or replays, as the recorder does, and does not finish it.
void sample_run(Recorder *recorder, SampleRun run);
// A complete trace.
bool sample_record(const char *path, uint64_t objects, Error *err);
