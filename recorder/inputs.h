// The input log: all that the program learns from outside, as one sequence of bytes with no framing of its own.
// A recording writes it, and its replay reads it back with the matching calls in the same order.
// A read past the end means that the replay diverged or reached the cut, and ends the process (see recorder.h).
#pragma once

#include "recorder/recorder.h"

#include <stddef.h>

// `size` is not logged. A long block that was logged before is stored as a reference to its first copy.
void recorder_write_input(Recorder *recorder, const void *bytes, size_t size);
void recorder_read_input(Recorder *recorder, void *bytes, size_t size);

// Whether a replay has read all the inputs of a complete recording.
bool recorder_inputs_have_ended(const Recorder *recorder);

// For a replay that has stopped following its trace. The last copies up to `size` bytes, and returns how many.
uint64_t recorder_input_offset(const Recorder *recorder);
void recorder_seek_inputs(Recorder *recorder, uint64_t offset);
size_t recorder_peek_inputs(Recorder *recorder, uint64_t offset, uint8_t *bytes, size_t size);

// Takes one byte for a value near zero.
void recorder_write_integer(Recorder *recorder, int64_t value);
int64_t recorder_read_integer(Recorder *recorder);

// Notes what the program is about to write to stdout or stderr. Call it when recording and when replaying, before the
// write: a replay that has diverged ends here, and prints nothing that the recording did not.
void recorder_note_output(Recorder *recorder, uint64_t tick, int descriptor, const void *bytes, size_t size);

// Ends a replay whose log does not hold what was asked for. The message gets the trace's name in front of it.
_Noreturn void recorder_diverged(Recorder *recorder, const char *format, ...) __attribute__((format(printf, 2, 3)));
