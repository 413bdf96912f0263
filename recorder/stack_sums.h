// The stream of totals per call stack. It takes bounded memory: a sum is written out early when another stack needs
// its place, so a stack may get several rows.
#pragma once

#include "recorder/store.h"

typedef struct StackSums StackSums;

// The caller keeps the store.
StackSums *stack_sums_create(Store *store);
void stack_sums_free(StackSums *sums);

void stack_sums_add(StackSums *sums, const BirthRow *births, uint64_t count);
// Writes all that is left.
void stack_sums_finish(StackSums *sums);
