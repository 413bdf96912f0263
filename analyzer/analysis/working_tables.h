// The TEMP tables and views that reports read, which apply the filter for them. Each is defined by the query in
// tables/NAME.sql, and is made when a statement first names it: in a report, or in `tenure-analyze sql`.
//
// They come from the recorder's totals, whose size does not follow the length of the run, unless the filter asks for
// something that only the events hold. Then recount.h mends the totals of allocation, and for the rest
// tables/NAME_from_events.sql takes the place of that query.
#pragma once

#include "analyzer/sql/db.h"

// Its context is the Analysis.
TableMaker working_table_make;
