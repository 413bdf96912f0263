// Prints a list of races.
#pragma once

#include "vm/races/race_list.h"

#include <stdio.h>

// `trace` is the trace's path as a word of the shell. The process's LC_CTYPE must be UTF-8.
typedef void RaceWriter(FILE *out, const RaceList *list, const char *trace);

RaceWriter races_write_table, races_write_csv, races_write_json;
