// From the constraints of a query to a ScanFilter. A filter may let too much through: SQLite checks each row again.
#pragma once

#include "analyzer/trace/layouts.h"

// For xBestIndex. Returns an SQLite result code.
int plan_choose(const Source *source, const TableLayout *table, sqlite3_index_info *info);
// For xFilter, with the text that plan_choose left and the constraints' values.
bool plan_filter(Source *source, const TableLayout *table, const char *plan, sqlite3_value **values, ScanFilter *filter,
                 Error *err);
