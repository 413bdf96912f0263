// What the files of this folder share.
#pragma once

#include "support/error.h"
#include "support/string_list.h"
#include "vm/debugger/terminal/terminal.h"

// Why the session is travelling, which decides what is said on arrival.
typedef enum { GOING_TO_PLACE, GOING_BACK, GOING_TO_ORIGIN, GOING_TO_WRITE, GOING_TO_START } Purpose;

// What goes along to the next process.
typedef struct {
    int32_t last_id; // of a breakpoint
    Purpose purpose;
    uint64_t born_id;  // for GOING_TO_ORIGIN
    char repeated[24]; // the command that an empty line stands for
} Baggage;

typedef struct {
    Face face;
    Debugger *d;
    const Place *first_place;
    Baggage baggage;
    Thread *thread; // that is selected, and its frame
    int32_t frame;
    int32_t listed_line; // the last that `list` showed, or 0
    bool goes_on;
    Error bad_condition; // or ""
} Terminal;

// Takes what follows the command's name. A failure is printed, and the session goes on.
typedef bool CommandFunction(Terminal *term, const char *argument, Error *err);

typedef struct {
    const char *name, *abbreviation, *argument, *summary;
    CommandFunction *run;
    bool repeats;
} TerminalCommand;

extern const TerminalCommand terminal_commands[]; // ends with a zeroed one

void terminal_say(const Terminal *term, const char *format, ...) __attribute__((format(printf, 2, 3)));

// ---- breakpoints.c
CommandFunction command_break, command_watch, command_catch, command_delete, command_breakpoints;
// "Breakpoint", "Watchpoint" or "Catchpoint".
const char *request_noun(const Request *request);

// ---- moves.c
CommandFunction command_continue, command_step, command_next, command_finish;
CommandFunction command_reverse_continue, command_reverse_step, command_reverse_next, command_reverse_finish;
CommandFunction command_goto, command_origin, command_last_write;

// ---- views.c
CommandFunction command_where, command_threads, command_thread, command_frame, command_up, command_down;
CommandFunction command_locals, command_list, command_print;
// The nth call from the top, not counting hidden ones. Its method is NULL past the last.
StackWalk frame_at(const Thread *t, int32_t index);
// The index of the innermost frame of the program, or 0.
int32_t frame_of_program(const Thread *t);
// Selects it, and shows it with its line of source.
void frame_select(Terminal *term, int32_t index);
// Tells the broker where sources may be.
void sources_announce(const Terminal *term);

// ---- stops.c
void stop_describe(Terminal *term, Halt why);

// ---- completion.c
// A line for each word that could stand last in `line`. The caller frees it.
char *completions_of(Terminal *term, const char *line);
