// The boxes of the flame graph, as JSON.
#pragma once

#include "analyzer/analysis/analysis.h"

// An object with `names` and `boxes`. A name is its kind (c: a class that is allocated, o: the user's own method,
// m: another method, r: the rest) and then its text. A box is its depth, the index of its name, and its bytes by
// StackMeasure; callers come first, and the root has depth 0. Calls of one method are merged, whatever their lines,
// and so is direct recursion. Boxes that are too narrow by every measure are left out.
void flame_write(FILE *out, Analysis *analysis);
