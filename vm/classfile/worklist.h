// What a dataflow analysis has yet to visit: instructions, or anything else that is numbered from 0.
// The lowest comes first, so a loop settles before the code after it is visited. An item is listed once at most.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/memory.h"

typedef struct {
    bool *is_listed;
    int32_t lowest, limit; // none before `lowest` is listed
} Worklist;

static inline Worklist worklist_new(int32_t limit) { return (Worklist){NEW_ARRAY(bool, limit), limit, limit}; }
static inline void worklist_free(Worklist *list) { free(list->is_listed); }

static inline void worklist_add(Worklist *list, int32_t item) {
    list->is_listed[item] = true;
    if (item < list->lowest) list->lowest = item;
}

// False if none is left: the analysis has reached its fixed point.
static inline bool worklist_take(Worklist *list, int32_t *item) {
    while (list->lowest < list->limit && !list->is_listed[list->lowest]) list->lowest++;
    if (list->lowest == list->limit) return false;
    *item = list->lowest++;
    list->is_listed[*item] = false;
    return true;
}
