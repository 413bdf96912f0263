// Which contexts a filter keeps, and how reports name them. A *place* is one line of a report: a class, the line of
// the program that it is charged to, and the JDK method that did the work.
#pragma once

#include "analyzer/analysis/analysis.h"

// The columns of `places` that end a report's table.
#define PLACE_COLUMNS " class site via:? method:m file:m line:m"
#define FOLDED_LABEL "(VM start-up and loading)"

// Makes, once:
//   scope(context_id, place)
//   places(place, class, site, via, method, file, line, origin_ids, folded)
// origin_ids lists the sites charged, with commas. One folded place stands for start-up, class loading and linking.
void scope_make(Analysis *analysis);

// Returns the ids of the threads that the filter names, as an ascending growable array.
int64_t *scope_threads(Analysis *analysis);

// Returns SQL, which the caller frees, that is true if `column` is a name that `pattern` selects: the whole name, or
// what follows a '.' or '$' in it, with '*' for any text. A NULL pattern selects all.
char *scope_name_condition(const char *column, const char *pattern);
