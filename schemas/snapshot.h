// A snapshot: the tables of a trace, less its inputs, beside those of the heap at one moment of that run.
// snapshot.c holds the SQL, and says what each column means.
#pragma once

#include "schemas/tables.h"

typedef enum {
    SNAPSHOT_MOMENT,
    SNAPSHOT_OBJECTS,
    SNAPSHOT_REFERENCES,
    SNAPSHOT_REFERENTS,
    SNAPSHOT_FIELDS,
    SNAPSHOT_ROOTS,
    SNAPSHOT_TABLE_COUNT
} SnapshotTableId;

extern const Relation snapshot_tables[SNAPSHOT_TABLE_COUNT];
// The analyzer adds it, since it reads the virtual tables.
extern const Relation snapshot_lives_view;
