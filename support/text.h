// Small questions about C strings, and changes to them.
#pragma once

#include <stdbool.h>

// What follows `prefix` in `text`, or NULL when `text` does not start with it.
const char *text_after(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
// Frees the string in `slot` and puts `text` there.
void text_replace(char **slot, char *text);
