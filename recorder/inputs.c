// In the log, a short block is just its bytes. A long one starts with an integer: 0 before its bytes, or else one more
// than the offset of an equal block, which it stands for.
#include "recorder/inputs.h"

#include "recorder/state.h"
#include "schemas/varint.h"
#include "support/containers.h"

#include <string.h>
#include <xxhash.h>

enum { LONG_BLOCK = 2048, MAX_REMEMBERED_BLOCKS = 1 << 16 };

static void append(Recorder *recorder, const uint8_t *bytes, size_t size) {
    Ring *ring = &recorder->shown.rings[STREAM_INPUTS];
    while (size > 0) {
        uint64_t added = ring->added;
        if (added == ring->limit) recorder_make_room(recorder, STREAM_INPUTS);
        size_t count = size < ring->limit - added ? size : ring->limit - added;
        memcpy(ring->rows + added % RING_INPUT_BYTES, bytes, count);
        atomic_store_explicit(&ring->added, added + count, memory_order_release);
        bytes += count;
        size -= count;
    }
}

void recorder_write_integer(Recorder *recorder, int64_t value) {
    uint8_t bytes[VARINT_MAX_BYTES];
    append(recorder, bytes, (size_t)(varint_write(bytes, zigzag((uint64_t)value)) - bytes));
}

void recorder_write_input(Recorder *recorder, const void *bytes, size_t size) {
    if (size >= LONG_BLOCK) {
        XXH128_hash_t hash = XXH3_128bits(bytes, size);
        ContentHash key = {hash.low64, hash.high64};
        const LoggedBlock *earlier = hmgetp_null(recorder->blocks, key);
        recorder_write_integer(recorder, earlier ? (int64_t)earlier->value + 1 : 0);
        if (earlier) return;
        if (hmlen(recorder->blocks) == MAX_REMEMBERED_BLOCKS) hmfree(recorder->blocks);
        uint64_t offset = recorder->shown.rings[STREAM_INPUTS].added;
        hmput(recorder->blocks, key, offset);
    }
    append(recorder, bytes, size);
}

static void read_at(Recorder *recorder, uint64_t offset, uint8_t *bytes, size_t size) {
    Error err;
    if (!follower_read(recorder->follower, offset, bytes, size, &err)) recorder_fail(recorder, &err);
}

static void read_next(Recorder *recorder, uint8_t *bytes, size_t size) {
    read_at(recorder, recorder->input_bytes, bytes, size);
    recorder->input_bytes += size;
    if (recorder->writer) append(recorder, bytes, size); // at the same offsets, so references to blocks hold
}

bool recorder_inputs_have_ended(const Recorder *recorder) {
    return follower_inputs_end_at(recorder->follower, recorder->input_bytes);
}

uint64_t recorder_input_offset(const Recorder *recorder) { return recorder->input_bytes; }
void recorder_seek_inputs(Recorder *recorder, uint64_t offset) { recorder->input_bytes = offset; }

size_t recorder_peek_inputs(Recorder *recorder, uint64_t offset, uint8_t *bytes, size_t size) {
    const uint64_t end = follower_input_size(recorder->follower), left = offset < end ? end - offset : 0;
    if (size > left) size = left;
    read_at(recorder, offset, bytes, size);
    return size;
}

int64_t recorder_read_integer(Recorder *recorder) {
    uint8_t bytes[VARINT_MAX_BYTES] = {0};
    for (size_t size = 1; size <= sizeof bytes; size++) {
        read_next(recorder, &bytes[size - 1], 1);
        uint64_t value;
        if (varint_read(bytes, bytes + size, &value)) return (int64_t)unzigzag(value);
    }
    recorder_diverged(recorder, "it asks for a number where the recording read something else");
}

void recorder_read_input(Recorder *recorder, void *bytes, size_t size) {
    uint64_t reference = size >= LONG_BLOCK ? (uint64_t)recorder_read_integer(recorder) : 0;
    if (reference > recorder->input_bytes) {
        recorder_diverged(recorder, "it asks for %zu bytes where the recording read something else", size);
    }
    if (reference) {
        read_at(recorder, reference - 1, bytes, size);
    } else {
        read_next(recorder, bytes, size);
    }
}

void recorder_note_output(Recorder *recorder, uint64_t tick, int descriptor, const void *bytes, size_t size) {
    Error err;
    // A row in the new trace would say that this was printed.
    if (recorder->follower && !follower_check_next_row(recorder->follower, STREAM_OUTPUTS, &err))
        recorder_fail(recorder, &err);
    recorder_add_OUTPUTS(recorder, (OutputRow){tick, (uint64_t)descriptor, size, (uint32_t)XXH3_64bits(bytes, size)});
    if (recorder->follower && !follower_check_events(recorder->follower, &err)) recorder_fail(recorder, &err);
}

void recorder_diverged(Recorder *recorder, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *what = text_format_list(format, args);
    va_end(args);
    Error err;
    follower_diverged(recorder->follower, what, &err);
    free(what);
    recorder_fail(recorder, &err);
}
