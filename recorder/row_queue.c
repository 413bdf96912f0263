#include "recorder/row_queue.h"

#include "support/containers.h"

#include <string.h>

void row_queue_add(RowQueue *queue, TableId table, const Datum *values, size_t count) {
    arrput(queue->rows, ((QueuedRow){table, (uint32_t)count}));
    Datum *copies = memcpy(arraddnptr(queue->values, count), values, count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        if (values[i].kind != DATUM_TEXT) continue;
        size_t size = strlen(values[i].text) + 1;
        copies[i].integer = arrlen(queue->texts);
        memcpy(arraddnptr(queue->texts, size), values[i].text, size);
    }
}

void row_queue_drain(RowQueue *queue, RowFunction *take, void *context) {
    Datum *values = queue->values;
    for (size_t row = 0; row < arrlenu(queue->rows); values += queue->rows[row++].count) {
        for (uint32_t i = 0; i < queue->rows[row].count; i++) {
            if (values[i].kind == DATUM_TEXT) values[i].text = queue->texts + values[i].integer;
        }
        take(context, queue->rows[row].table, values, queue->rows[row].count);
    }
    arrclear(queue->rows);
    arrclear(queue->values);
    arrclear(queue->texts);
}

void row_queue_free(RowQueue *queue) {
    arrfree(queue->rows);
    arrfree(queue->values);
    arrfree(queue->texts);
}
