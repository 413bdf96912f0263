#include "recorder/chunk_builder.h"

#include "support/containers.h"

#include <string.h>

static uint64_t rows_that_fit(const ChunkInfo *info, const Batch *batch) {
    uint64_t room = (batch->stream == STREAM_INPUTS ? CHUNK_INPUT_BYTES : CHUNK_ROWS) - info->rows;
    uint64_t most = batch->count < room ? batch->count : room;
    int key = stream_column_with(batch->stream, COLUMN_KEY);
    if (key < 0) return most;
    uint64_t first = info->rows ? info->first_key : batch_value(batch, 0, key);
    uint64_t previous = info->rows ? info->last_key : 0, rows = 0;
    for (; rows < most; rows++) {
        uint64_t value = batch_value(batch, rows, key);
        if (value <= previous || value - first >= CHUNK_KEY_SPAN) break;
        previous = value;
    }
    return rows;
}

static void index_column(ChunkInfo *info, const Batch *batch, int column, uint32_t flags) {
    uint64_t first = batch_value(batch, 0, column), last = batch_value(batch, batch->count - 1, column);
    if (flags & COLUMN_KEY) info->last_key = last;
    if (flags & COLUMN_TIME) info->last_time = last;
    if (info->rows > 0) return;
    if (flags & COLUMN_KEY) info->first_key = first;
    if (flags & COLUMN_TIME) info->first_time = first;
    if (flags & COLUMN_BASE) info->base = first;
}

static void add_column(ChunkBuilder *builder, const Batch *batch, int column, Digest *digest) {
    uint32_t flags = stream_info[batch->stream].columns[column].flags;
    index_column(&builder->info, batch, column, flags);
    if (flags & COLUMN_TRANSIENT) return;
    uint64_t values[BATCH_ROWS];
    batch_gather(batch, column, values);
    column_encoder_add(&builder->columns[column], values, batch->count, flags);
    if (flags & COLUMN_REPLAYED) digest_add(digest, batch->stream, column, values, batch->count);
    if (flags & COLUMN_MEMBERS) members_add(&builder->members, values, batch->count);
}

uint64_t chunk_builder_add(ChunkBuilder *builder, Batch batch, Digest *digest) {
    ChunkInfo *info = &builder->info;
    batch.count = rows_that_fit(info, &batch);
    if (batch.count == 0) return 0;
    if (info->rows == 0) info->first_row = info->first_key = batch.first_row;
    info->last_key = batch.first_row + batch.count - 1;
    if (batch.stream == STREAM_INPUTS)
        memcpy(arraddnptr(builder->columns[0].bytes, batch.count), batch.rows, batch.count);
    for (int column = 0; column < stream_info[batch.stream].column_count; column++)
        add_column(builder, &batch, column, digest);
    info->rows += batch.count;
    return batch.count;
}

void chunk_builder_finish(ChunkBuilder *builder, ChunkCodec *codec, uint64_t id, EncodedChunk *chunk) {
    arrclear(chunk->data);
    arrclear(chunk->members);
    for (int column = 0; column < STREAM_MAX_COLUMNS; column++) {
        if (builder->columns[column].bytes) column_encoder_finish(&builder->columns[column], codec, &chunk->data);
    }
    if (builder->members) members_finish(builder->members, codec, id, &chunk->members);
    chunk->info = builder->info;
    chunk->info.id = id;
    chunk->info.data_checksum = chunk_data_checksum((Blob){chunk->data, arrlenu(chunk->data)});
    builder->info = (ChunkInfo){.stream = chunk->info.stream};
}

void chunk_builder_free(ChunkBuilder *builder) {
    for (int column = 0; column < STREAM_MAX_COLUMNS; column++) arrfree(builder->columns[column].bytes);
    arrfree(builder->members);
}
