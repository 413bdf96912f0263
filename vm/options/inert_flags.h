// HotSpot's flags that mean nothing to Tenure: those of its compilers, its other collectors and its own tuning, in
// Java 8 to 25. Knowing them lets a production command line run unedited while a misspelling is still refused.
#pragma once

#include "vm/options/spelling.h"

#include <stdbool.h>

bool inert_flags_contain(const char *name);
void inert_flags_consider(Spelling *spelling);
