// The analyzer's commands: one list for dispatch, checking and help.
#pragma once

#include "analyzer/cli/arguments.h"
#include "analyzer/reports/reports.h"

#include <stddef.h>

typedef enum { STATUS_OK = 0, STATUS_OVER_LIMIT = 1, STATUS_ERROR = 2 } Status;

typedef struct Command Command;

// Fills `err` unless it returns STATUS_OK.
typedef Status Action(const Command *command, const Arguments *arguments, Error *err);

struct Command {
    const char *name;
    const char *usage; // what follows the name
    const char *summary;
    const char *example;
    int min_operands;
    int max_operands;
    OptionSet options;
    OptionSet required;
    Action *run;
    ReportWriter *report; // for run_report
    int64_t default_top;  // in tables for people; 0 for all rows
};

extern const Command commands[];
extern const size_t command_count;

// NULL, with `err` filled, if there is none of that name.
const Command *command_find(const char *name, Error *err);
// Checks that the command can take these operands and options.
bool command_accepts(const Command *command, const Arguments *arguments, Error *err);
