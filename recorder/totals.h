// The sums that spare reports a scan of the events, worked out from the same rows that go into the chunks.
// Rows of different streams may come in any order.
#pragma once

#include "recorder/retirement.h"
#include "recorder/store.h"

typedef struct Totals Totals;

// The caller keeps the store.
Totals *totals_create(Store *store);
void totals_free(Totals *totals);

// Takes a row of `contexts`, before any event of that context.
void totals_add_context(Totals *totals, const Datum *row);
void totals_add(Totals *totals, const Batch *batch);
// Comes after all the events of what is retired. Reorders them.
void totals_retire(Totals *totals, Retirement *retirements, size_t count);
// Brings the tables up to date. The sums per stack are written only at the `end`.
void totals_write(Totals *totals, bool end);
