#include "vm/options/spelling.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_NAME = 80 };

// Levenshtein's distance, without regard to case. `b` is at most LONGEST_NAME long.
static size_t edit_distance(const char *a, const char *b) {
    size_t row[LONGEST_NAME + 1] = {0}, length = strlen(b);
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

// A candidate may differ in up to two fifths of the letters.
Spelling spelling_start(const char *typed) { return (Spelling){.typed = typed, .distance = strlen(typed) * 2 / 5 + 1}; }

void spelling_consider(Spelling *spelling, const char *candidate) {
    if (strlen(spelling->typed) > LONGEST_NAME) return;
    size_t distance = edit_distance(candidate, spelling->typed);
    if (distance < spelling->distance) *spelling = (Spelling){spelling->typed, candidate, distance};
}
