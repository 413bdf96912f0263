// Lists of arguments: growable arrays (arrlen) that own their strings. NULL is the empty list.
#pragma once

#include "support/text.h"

#include <stdbool.h>
#include <stddef.h>

typedef char **StringList;

// Appends a copy.
void string_list_add(StringList *list, const char *text);
void string_list_add_all(StringList *list, char *const *texts, ptrdiff_t count);
// Appends `text` itself, which the list then owns.
void string_list_take(StringList *list, char *text);
void string_list_free(StringList *list);

// The parts between the separators, empty ones included.
StringList string_list_split(const char *text, char separator);
// The caller frees the result.
char *string_list_join(StringList list, const char *separator);

// A copy with each `pattern` replaced, which the caller frees.
char *text_substitute(const char *text, const char *pattern, const char *replacement);
// `text` as one word for a shell, quoted only if need be. The caller frees it.
char *shell_word(const char *text);
