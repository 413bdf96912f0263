// The rows of one stream on their way from the VM's thread, which adds them, to the one that takes them.
// Neither takes a lock: the helper can always commit what is there, even while the VM is blocked.
#pragma once

#include "schemas/chunk.h"

#include <stdatomic.h>

enum {
    RING_ROWS = 1 << 16,
    RING_INPUT_BYTES = 1 << 21,
    RING_PARTS = 8,    // the taker is called each time one is filled
    BATCH_ROWS = 1024, // few enough to stay in the cache while each column is read
};

typedef struct {
    _Alignas(64) uint8_t *rows;          // row n, counted from 0, lies at n modulo the capacity
    _Atomic uint64_t added;              // written by the VM's thread alone
    uint64_t limit;                      // at this many, that thread calls recorder_make_room
    _Alignas(64) _Atomic uint64_t taken; // written by the writer's thread alone
} Ring;

static inline uint64_t ring_capacity(StreamId stream) { return stream == STREAM_INPUTS ? RING_INPUT_BYTES : RING_ROWS; }
static inline uint64_t ring_part(StreamId stream) { return ring_capacity(stream) / RING_PARTS; }

static inline size_t ring_row_size(StreamId stream) {
    return stream == STREAM_INPUTS ? 1 : (size_t)stream_info[stream].column_count * sizeof(uint64_t);
}

// Consecutive rows of a stream, side by side in memory.
typedef struct {
    StreamId stream;
    const void *rows; // of the stream's row type
    uint64_t first_row, count;
} Batch;

// The rows after the first `taken`: at most BATCH_ROWS, or a chunk of inputs, and none past the first `end` of the
// stream or the ring's own end.
static inline Batch ring_peek(const Ring *ring, StreamId stream, uint64_t taken, uint64_t end) {
    uint64_t position = taken % ring_capacity(stream);
    uint64_t most = stream == STREAM_INPUTS ? CHUNK_INPUT_BYTES : BATCH_ROWS, count = most - taken % most;
    if (count > end - taken) count = end - taken;
    return (Batch){stream, ring->rows + position * ring_row_size(stream), taken + 1, count};
}

static inline uint64_t batch_value(const Batch *batch, uint64_t row, int column) {
    return ((const uint64_t *)batch->rows)[row * (uint64_t)stream_info[batch->stream].column_count + (uint64_t)column];
}

static inline void batch_gather(const Batch *batch, int column, uint64_t *values) {
    const uint64_t *field = (const uint64_t *)batch->rows + column;
    size_t width = (size_t)stream_info[batch->stream].column_count, count = batch->count;
    for (size_t row = 0; row < count; row++) values[row] = field[row * width];
}
