// Watches a run of `explore` for the places where threads meet, so that later runs can spend their switches there.
// It only observes: a replay has no survey. It may miss such places and name harmless ones.
#pragma once

#include "vm/exploring/run_report.h"
#include "vm/probes/shared_access.h"

typedef struct Survey Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);

void survey_note(Survey *survey, const Thread *t, const SharedAccess *access);
// Fills in the report's sites, and its points, the program's own first.
void survey_report(const Survey *survey, RunReport *report);
