// What a trace says about the command that made it: the resolved command line, as its first input, and `meta`.
#pragma once

#include "recorder/recorder.h"
#include "vm/options/command_line.h"

void description_write(Recorder *recorder, const CommandLine *line, const Options *options);
// Gives the trace that a replay writes the description of the one that it follows.
void description_copy(Recorder *recorder);
// Ends the process if the trace does not start with a command line.
void description_read(Recorder *recorder, CommandLine *line);
