// What the reports on one object share.
#pragma once

#include "analyzer/reports/reports.h"

// A failure is left in the database.
int64_t object_read_id(Database *db, const char *text);
// Adds the stack that allocated the object :id.
void object_add_stack(const Report *report, Parameter id);
