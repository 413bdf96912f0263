// Whom a call stack is charged to: its nearest site of the user's own, or else of a library, or else its innermost.
//
// It gives SQL these functions. The first two walk the stack, and give NULL for an id that names none.
//   own_site(stack_id)  the id of that site
//   is_under(stack_id)  whether a method that --under names is on the stack; always 1 without that option
//   is_mine(name)       whether a pattern of --mine matches the name of a class
#pragma once

#include "analyzer/analysis/analysis.h"

// What a stack comes to. That of no stack is all zero.
typedef struct {
    uint32_t site : 24;
    uint32_t claim : 2; // as in site_claims.sql
    uint32_t is_under : 1;
    uint32_t allocates : 1; // the site does
} Charge;

// As the filter has it, and as the recording had.
typedef struct {
    Charge asked, recorded;
} Charges;

void blame_add_functions(Analysis *analysis);
void blame_free(Analysis *analysis);
// What a frame at the site would come to alone. A failure is left in the analysis's database.
Charges blame_site(Analysis *analysis, uint64_t site);

static inline Charge charge_of_call(Charge callers, Charge callee) {
    Charge charge = callee.claim >= callers.claim ? callee : callers;
    charge.is_under = callers.is_under | callee.is_under;
    return charge;
}
