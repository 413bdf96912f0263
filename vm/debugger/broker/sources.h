// Source files, from folders and archives. They go to the user's screen, and never into the sandbox.
#pragma once

#include "support/string_list.h"
#include "vm/debugger/link/message.h"

// Starts zeroed.
typedef struct {
    StringList roots; // in the order of the search
    char *name;       // that was last asked for
    char *text;       // of that file, or NULL if there is none
} Sources;

void sources_add_root(Sources *sources, const char *root);
// Prints the lines that a MESSAGE_LIST asks for. Of a missing file, it says so only if that is more than one line.
void sources_list(Sources *sources, const Message *list);
void sources_free(Sources *sources);
