#include "schemas/events.h"

#define AS_COLUMN_INFO(name, flags) {#name, flags},
#define AS_STREAM_INFO(kind, id, Row, noun, COLUMNS) \
    [id] = {noun, sizeof(Row) / sizeof(uint64_t), {COLUMNS(AS_COLUMN_INFO)}},

const StreamInfo stream_info[STREAM_COUNT] = {[STREAM_INPUTS] = {.noun = "input"}, STREAM_LIST(AS_STREAM_INFO)};

int stream_column_with(StreamId stream, uint32_t flag) {
    const StreamInfo *info = &stream_info[stream];
    for (int column = 0; column < info->column_count; column++) {
        if (info->columns[column].flags & flag) return column;
    }
    return -1;
}
