// Rows of plain tables that wait to be written, with copies of their texts. It takes no lock of its own.
#pragma once

#include "schemas/datum.h"
#include "schemas/tables.h"

typedef struct {
    TableId table;
    uint32_t count;
} QueuedRow;

// All zero is empty. The three are growable arrays.
typedef struct {
    QueuedRow *rows;
    Datum *values; // a text's `integer` is where it starts in `texts`
    char *texts;
} RowQueue;

typedef void RowFunction(void *context, TableId table, const Datum *values, size_t count);

void row_queue_add(RowQueue *queue, TableId table, const Datum *values, size_t count);
// Shows the rows in order, and empties the queue.
void row_queue_drain(RowQueue *queue, RowFunction *take, void *context);
void row_queue_free(RowQueue *queue);
