// The allocation flame graph, as HTML.
#pragma once

#include "analyzer/analysis/stacks.h"

// Writes a <div> for each box that is wide enough to see, callers first. Calls of one method are merged, whatever
// their lines, and so is direct recursion. page.js lays the boxes out from their data attributes.
void flame_write(FILE *out, Stacks *stacks);
