// The SQL face of a trace: its plain tables, its views, and the virtual tables that serve its event streams.
// tables.c holds the SQL, and says what each column means.
#pragma once

#include "schemas/words.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TABLE_META,
    TABLE_THREADS,
    TABLE_CLASSES,
    TABLE_METHODS,
    TABLE_POSITIONS,
    TABLE_SITE_STATS,
    TABLE_GCS,
    TABLE_GC_AGES,
    TABLE_OCCUPANCY,
    TABLE_RETENTION,
    TABLE_SEGMENTS,
    TABLE_CHUNKS,
    TABLE_CHUNK_DATA,
    TABLE_CHECKSUMS,
    // The rest are packed: the file holds their rows in `segments` (segment.h), and a reader unpacks them.
    TABLE_FIELDS,
    TABLE_CONTEXTS,
    TABLE_ALLOCATION_TOTALS,
    TABLE_HISTOGRAMS,
    TABLE_TIMELINE,
    TABLE_LOCK_TOTALS,
    // Since format 2.
    TABLE_WAITS,
    TABLE_LOCK_HOLDS,
    TABLE_THREAD_TIMES,
    TABLE_STUCK_THREADS,
    TABLE_RESOURCE_CHANGES,
    TABLE_RESOURCE_HOLDINGS,
    TABLE_CENSUSES,
    TABLE_HOLDERS,
    TABLE_HOLDINGS,
    TABLE_HOLDER_CONTENTS,
    TABLE_OWN_CLASSES,
    TABLE_CONTEXT_OWNERS,
    TABLE_FIRST_CALLS,
    TABLE_REMOVABLE_SAMPLES,
    TABLE_PINS,
    TABLE_COUNT,
    FIRST_PACKED_TABLE = TABLE_FIELDS,
} TableId;

// The positions of the columns of `contexts`.
enum {
    CONTEXT_ID,
    CONTEXT_SITE,
    CONTEXT_PROGRAM_SITE,
    CONTEXT_THREAD,
    CONTEXT_CLASS,
    CONTEXT_PHASE,
    CONTEXT_SIBLING,
    CONTEXT_COLUMN_COUNT
};

// And the first of those of `positions`.
enum { POSITION_ID, POSITION_METHOD, POSITION_LINE, POSITION_BCI, POSITION_CLASS };

// What a row of `histograms` counts; each has a view. Stored in traces: never renumber.
typedef enum {
    MEASURE_LIFETIME = 0,
    MEASURE_ESCAPE = 1,
    MEASURE_AGE = 2,
    MEASURE_PROMOTION = 3,
    MEASURE_OLD_LIFETIME = 4,
    MEASURE_DEAD_PROMOTION = 5,
    MEASURE_COUNT
} Measure;

// positions.traits for an allocation site; that of any other is 0.
static inline uint64_t site_traits(AllocationKind kind, EscapeState verdict) {
    return 1 + (uint64_t)kind + 8 * (uint64_t)verdict;
}

typedef enum {
    VIRTUAL_OBJECTS,
    VIRTUAL_MOVES,
    VIRTUAL_PROMOTIONS,
    VIRTUAL_LOCK_EVENTS,
    VIRTUAL_SWITCHES,
    VIRTUAL_FRAMES,
    VIRTUAL_STACK_SUMS,
    VIRTUAL_COUNT
} VirtualTableId;

typedef struct {
    const char *name;
    const char *definition; // what follows "CREATE TABLE name" or "CREATE VIEW name AS"
    bool internal;          // storage behind a view or a virtual table: listings and exports leave it out
} Relation;

extern const Relation plain_tables[TABLE_COUNT];
// The first FILE_VIEW_COUNT are stored in the file, for any SQLite client. The analyzer runs its own copies.
enum { FILE_VIEW_COUNT = 1 };
extern const Relation plain_views[];
extern const size_t plain_view_count;
extern const Relation virtual_tables[VIRTUAL_COUNT];

// The view `stack_totals`: a trace that is not complete lacks the sums, so there it reads the objects.
extern const Relation stack_totals_view;
extern const Relation unfinished_stack_totals_view;
