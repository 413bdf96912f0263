// What would fix a race.
#pragma once

#include "vm/model/class.h"
#include "vm/races/race_list.h"

typedef struct {
    const Field *field;         // NULL for an element
    const Class *library_class; // whose method the program called, if the variable is the library's
    bool first_writes, second_writes;
    bool is_update; // a write depends on a read
    bool first_has_ended;
} Circumstances;

// `race` has its accesses. The caller frees the result, which is safe to print.
char *advice_for(const Race *race, const Circumstances *circumstances);
