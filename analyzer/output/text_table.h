// Tables for people: aligned, in readable units, and no wider than the terminal.
#pragma once

#include "analyzer/output/table.h"
#include "analyzer/output/terminal.h"

// Writes a header and the rows. To fit, it drops optional columns and shortens text, but never a number.
void text_table_write(const Terminal *terminal, const Table *table);
// Writes the first row as one "name  value" line for each column that is not NULL.
void text_record_write(const Terminal *terminal, const Table *table);
