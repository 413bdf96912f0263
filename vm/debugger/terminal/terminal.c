// Reading commands and carrying them out.
#include "support/fatal.h"
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/travel.h"
#include "vm/debugger/terminal/expression.h"
#include "vm/debugger/terminal/state.h"
#include "vm/options/spelling.h"

#include <ctype.h>
#include <stdio.h>

enum { COMMAND_LIMIT = 4096 };

void terminal_say(const Terminal *term, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT text = text_format_list(format, args);
    va_end(args);
    link_send(term->d, message_of_text(MESSAGE_SAY, text));
}

static bool command_help(Terminal *term, const char *argument, Error *err) {
    (void)argument, (void)err;
    for (const TerminalCommand *command = terminal_commands; command->name; command++) {
        OWNED_TEXT usage = text_format("%s%s%s %s", command->name, command->abbreviation ? ", " : "",
                                       command->abbreviation ? command->abbreviation : "", command->argument);
        terminal_say(term, "  %-36s %s\n", usage, command->summary);
    }
    return true;
}

static bool command_quit(Terminal *term, const char *argument, Error *err) {
    (void)argument, (void)err;
    debugger_quit(term->d);
}

const TerminalCommand terminal_commands[] = {
    {"break", "b", "WHERE [if CONDITION]", "stop at File.java:LINE, or in Class.method", command_break, false},
    {"watch", NULL, "Class.field [if CONDITION]", "stop before a store into that field", command_watch, false},
    {"catch", NULL, "[Class] [if CONDITION]", "stop where such an exception is thrown", command_catch, false},
    {"breakpoints", NULL, "", "list all of those", command_breakpoints, false},
    {"delete", "d", "[N]...", "delete those, or all", command_delete, false},
    {"continue", "c", "", "run to the next stop", command_continue, true},
    {"step", "s", "", "go to the next line, into calls", command_step, true},
    {"next", "n", "", "go to the next line, over calls", command_next, true},
    {"finish", NULL, "", "run until the frame returns", command_finish, true},
    {"reverse-continue", "rc", "", "go back to the previous stop", command_reverse_continue, true},
    {"reverse-step", "rs", "", "go to the previous line, into calls", command_reverse_step, true},
    {"reverse-next", "rn", "", "go to the previous line, over calls", command_reverse_next, true},
    {"reverse-finish", "rf", "", "go back to the call of the frame", command_reverse_finish, true},
    {"goto", NULL, "PLACE", "start, end, uncaught, tick:N, gc:N, object:ID, method:Class.name, output:TEXT",
     command_goto, false},
    {"origin", NULL, "EXPRESSION", "go back to that object's allocation", command_origin, false},
    {"last-write", NULL, "EXPRESSION", "go back to the latest store into that field or element", command_last_write,
     false},
    {"where", "bt", "", "show the thread's frames", command_where, false},
    {"threads", NULL, "", "list the threads", command_threads, false},
    {"thread", NULL, "[N | NAME]", "select a thread", command_thread, false},
    {"frame", "f", "[N]", "select a frame", command_frame, false},
    {"up", NULL, "", "select the caller", command_up, true},
    {"down", NULL, "", "select the callee", command_down, true},
    {"locals", NULL, "", "show the frame's variables", command_locals, false},
    {"list", "l", "[LINE]", "show the source", command_list, true},
    {"print", "p", "EXPRESSION", "show a value; #ID is the object with that id", command_print, false},
    {"help", NULL, "", "show this", command_help, false},
    {"quit", "q", "", "end the session", command_quit, false},
    {0},
};

static const TerminalCommand *find_command(const char *name, Error *err) {
    Spelling spelling = spelling_start(name);
    for (const TerminalCommand *command = terminal_commands; command->name; command++) {
        if (strcmp(name, command->name) == 0 || (command->abbreviation && strcmp(name, command->abbreviation) == 0))
            return command;
        spelling_consider(&spelling, command->name);
    }
    if (spelling.best) {
        error_set(err, "unknown command %s; did you mean `%s`?", name, spelling.best);
    } else {
        error_set(err, "unknown command %s; `help` lists them", name);
    }
    return NULL;
}

static char *trimmed(const char *text) {
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    return text_format("%.*s", (int)length, text);
}

static bool execute(Terminal *term, const char *typed, bool is_interactive, Error *err) {
    const char *after_mark = text_after(typed, "\xEF\xBB\xBF");
    OWNED_TEXT line = trimmed(after_mark ? after_mark : typed);
    if (!*line && is_interactive) text_replace(&line, text_copy(term->baggage.repeated));
    if (!*line || *line == '#') return true;
    if (strlen(line) > COMMAND_LIMIT) return error_set(err, "a command has at most %d bytes", COMMAND_LIMIT);
    const size_t length = strcspn(line, " \t");
    OWNED_TEXT argument = trimmed(line + length);
    line[length] = '\0';
    const TerminalCommand *command = find_command(line, err);
    if (!command) return false;
    if (*argument && !*command->argument) return error_set(err, "%s takes nothing after it", command->name);
    if (!*argument && *command->argument && *command->argument != '[')
        return error_set(err, "give %s %s", command->name, command->argument);
    snprintf(term->baggage.repeated, sizeof term->baggage.repeated, "%s", command->repeats ? command->name : "");
    return command->run(term, argument, err);
}

// The caller frees it.
static Message await_line(Terminal *term) {
    Message input = link_ask(term->d, (Message){.kind = MESSAGE_LISTEN});
    while (input.kind == MESSAGE_COMPLETE) {
        OWNED_TEXT words = completions_of(term, (const char *)input.bytes);
        message_free(&input);
        input = link_ask(term->d, message_of_text(MESSAGE_WORDS, words));
    }
    return input;
}

static void complain(const Terminal *term, Error *err) {
    for (char *c = err->message; (c = strchr(c, '\n'));) *c = ' ';
    terminal_say(term, "error: %s\n", err->message);
}

// The requests of a move have no id.
static void forget_move(Debugger *d) {
    for (ptrdiff_t i = arrlen(d->requests); i-- > 0;)
        if (d->requests[i].id == 0) debugger_remove_request(d, i);
}

static void halt(Face *self, Debugger *d, Halt why) {
    Terminal *term = (Terminal *)self;
    Error err;
    term->d = d;
    if (why == HALT_START) {
        sources_announce(term);
        if (term->first_place->kind != PLACE_NONE && !travel_to_place(d, term->first_place, &err)) complain(term, &err);
    }
    stop_describe(term, why);
    forget_move(d);
    for (term->goes_on = false; !term->goes_on;) {
        Message input = await_line(term);
        if (!execute(term, (const char *)input.bytes, input.numbers[0], &err)) complain(term, &err);
        message_free(&input);
    }
}

// One that cannot be evaluated stops the run, so that the user learns why.
static bool holds(Face *self, Debugger *d, const char *condition) {
    Terminal *term = (Terminal *)self;
    Outcome outcome;
    Error err;
    if (!expression_evaluate(d, d->event.thread, d->event.top, condition, WANT_TRUTH, &outcome, &err)) {
        error_set(&term->bad_condition, "%s: %s", condition, err.message);
        return true;
    }
    return outcome.is_true;
}

static void pack(const Face *self, uint8_t **bytes) { PACK(bytes, ((const Terminal *)self)->baggage); }

static void unpack(Face *self, ByteReader *in) {
    UNPACK(in, ((Terminal *)self)->baggage);
    ((Terminal *)self)->bad_condition.message[0] = '\0';
}

Face *terminal_open(const Place *first_place) {
    Terminal *term = NEW(Terminal);
    term->face = (Face){halt, holds, pack, unpack, true};
    term->first_place = first_place;
    return &term->face;
}
