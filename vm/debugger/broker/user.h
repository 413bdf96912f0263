// Whoever gives the debugger its commands: a person or a script at the console, or a JDWP client at a port.
#pragma once

#include "support/error.h"
#include "support/string_list.h"
#include "vm/debugger/link/message.h"

typedef struct {
    StringList (*complete)(void *context, const char *line); // the caller frees the words
    void *context;
} Completer;

// Embed it as the first member of its own state.
typedef struct User User;
struct User {
    void (*tell)(User *self, const uint8_t *bytes, size_t size);
    // Waits for a line or a packet, and gives `input` its bytes. False once the user has left.
    bool (*listen)(User *self, Completer completer, Message *input);
    // Whether there is a packet, or Ctrl-C has been pressed since this was last asked.
    bool (*wants_attention)(User *self);
    void (*close)(User *self);
};

// One process has one at most.
User *console_open(void);
// Binds the port on loopback, or returns NULL. It announces it, and awaits a client, when there is something to tell.
User *port_open(uint16_t number, Error *err);

// Prints a text from the sandbox with its control characters escaped, but for the ends of lines.
void console_print(bool is_error, const char *text);
