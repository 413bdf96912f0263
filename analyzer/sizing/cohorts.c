#include "analyzer/sizing/cohorts.h"

#include "support/containers.h"

#include <stdbool.h>

// An entry fits into a space or does not, so it must stay small beside the smallest space.
enum { LARGEST_JOINED = 2048, FEWEST_TO_SWEEP = 1 << 12 };

static bool join(Cohort *last, Cohort next) {
    bool joins = last->death == next.death && last->age == next.age && last->lingers == next.lingers &&
                 last->may_be_held == next.may_be_held && last->size + next.size <= LARGEST_JOINED;
    if (joins) last->size += next.size;
    return joins;
}

static void sweep(Cohorts *cohorts, uint64_t now) {
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(cohorts->all); i++) {
        Cohort cohort = cohorts->all[i];
        if (cohort.death < now && !cohort.lingers) continue;
        if (kept == 0 || !join(&cohorts->all[kept - 1], cohort)) cohorts->all[kept++] = cohort;
    }
    arrsetlen(cohorts->all, kept);
    cohorts->next_sweep = 2 * kept;
}

void cohorts_add(Cohorts *cohorts, Cohort cohort, uint64_t now) {
    size_t count = arrlenu(cohorts->all);
    if (count > 0 && join(&cohorts->all[count - 1], cohort)) return;
    if (count >= FEWEST_TO_SWEEP && count >= cohorts->next_sweep) sweep(cohorts, now);
    arrput(cohorts->all, cohort);
}

Cohort *cohorts_take(Cohorts *cohorts) {
    Cohort *all = cohorts->all;
    *cohorts = (Cohorts){0};
    return all;
}

void cohorts_free(Cohorts *cohorts) { arrfree(cohorts->all); }
