// Tables and documents as the page's script reads them.
#pragma once

#include "analyzer/output/document.h"

// A string with its control characters spelled out, or null.
void json_text(FILE *out, const char *text);
// An object with `columns`, `rows`, and `hasRest` if the last row adds up others.
void json_table(FILE *out, const Table *table);
// An object with `title`, `notices` and `sections`.
void json_chapter(FILE *out, const char *title, const Document *document);

// For the item with this index in a list.
static inline void json_comma(FILE *out, size_t index) { fputs(index > 0 ? "," : "", out); }
