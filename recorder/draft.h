// The file that a replay writes its new trace to, under a hidden name beside the real one.
// A sealed replay can neither rename nor delete, so a process of its own, the keeper, waits to do one or the other.
// It takes no name from the replay, only a yes or a no, and deletes the draft if the replay dies.
#pragma once

#include "support/error.h"

typedef struct Draft Draft;

// Chooses the name and forks the keeper, so call it while there is one thread. The caller creates the file.
// Returns NULL if `path` is taken and may not be replaced.
Draft *draft_start(const char *path, bool overwrite, Error *err);
const char *draft_file(const Draft *draft);
// The descriptor that the next two read and write. They need no other system call but close.
int draft_channel(const Draft *draft);

// Both free the draft. The first gives the file its real name, or fails and deletes it.
bool draft_publish(Draft *draft, Error *err);
void draft_drop(Draft *draft);
