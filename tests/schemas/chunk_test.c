#include "schemas/chunk.h"
#include "support/containers.h"
#include "tests/support/unit.h"

#include <xxhash.h>

enum { SEEDS = 300 };

static uint64_t values[STREAM_MAX_COLUMNS][CHUNK_ROWS], decoded[CHUNK_ROWS];

static uint64_t draw(uint64_t *seed) { return *seed = XXH3_64bits(seed, sizeof *seed); }

// Constant, climbing, or noise, of any width up to 64 bits.
static void fill_column(uint64_t *column, size_t rows, uint64_t mask, uint64_t *seed) {
    uint64_t pattern = draw(seed) % 3, shift = draw(seed) % 64, value = draw(seed) >> shift;
    for (size_t row = 0; row < rows; row++) {
        if (pattern) value = (pattern == 1 ? value : 0) + (draw(seed) >> shift);
        column[row] = value & mask;
    }
}

static bool is_stored(const ChunkInfo *info, int column) {
    return !(stream_info[info->stream].columns[column].flags & COLUMN_TRANSIENT);
}

// Returns a growable array.
static uint8_t *make_chunk(ChunkCodec *codec, uint64_t seed, uint64_t max_rows, ChunkInfo *info) {
    *info = (ChunkInfo){.stream = FIRST_EVENT_STREAM + draw(&seed) % (STREAM_COUNT - FIRST_EVENT_STREAM)};
    info->rows = draw(&seed) % 10 ? 1 + draw(&seed) % 100 : max_rows;
    uint8_t *data = NULL;
    for (int column = 0; column < stream_info[info->stream].column_count; column++) {
        if (!is_stored(info, column)) continue;
        uint32_t flags = stream_info[info->stream].columns[column].flags;
        fill_column(values[column], info->rows, flags & COLUMN_ANCHORED ? UINT64_MAX >> 2 : UINT64_MAX, &seed);
        ColumnEncoder encoder = {0};
        size_t split = draw(&seed) % info->rows;
        column_encoder_add(&encoder, values[column], split, flags);
        column_encoder_add(&encoder, values[column] + split, info->rows - split, flags);
        column_encoder_finish(&encoder, codec, &data);
        arrfree(encoder.bytes);
    }
    return data;
}

static void any_column_decodes_to_what_was_encoded(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        ChunkInfo info;
        uint8_t *data = make_chunk(*state, seed, CHUNK_ROWS, &info);
        assert_true(arrlenu(data) <= CHUNK_MAX_BYTES);
        for (int column = stream_info[info.stream].column_count - 1; column >= 0; column--) {
            if (!is_stored(&info, column)) continue;
            Error err;
            if (!chunk_decode_column(*state, &info, (Blob){data, arrlenu(data)}, column, decoded, &err)) {
                fail_msg("seed %d: %s", (int)seed, err.message);
            }
            assert_memory_equal(decoded, values[column], info.rows * sizeof(uint64_t));
        }
        arrfree(data);
    }
}

static void a_short_chunk_or_a_wrong_row_count_is_refused(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS / 10; seed++) {
        ChunkInfo info;
        uint8_t *data = make_chunk(*state, seed, 100, &info);
        int last = stream_info[info.stream].column_count - 1;
        while (!is_stored(&info, last)) last--;
        Error err;
        for (size_t size = 0; size < arrlenu(data); size++) {
            assert_false(chunk_decode_column(*state, &info, (Blob){data, size}, last, decoded, &err));
        }
        info.rows++;
        assert_false(chunk_decode_column(*state, &info, (Blob){data, arrlenu(data)}, last, decoded, &err));
        info.rows -= 2;
        assert_false(chunk_decode_column(*state, &info, (Blob){data, arrlenu(data)}, last, decoded, &err));
        arrfree(data);
    }
}

static void members_are_the_distinct_values_and_belong_to_one_chunk(void **state) {
    const uint64_t column[] = {700, 3, 64, 3, 63, 700}, expected[] = {3, 63, 64, 700};
    uint8_t *members = NULL;
    uint64_t *set = NULL;
    members_add(&set, column, 6);
    members_finish(set, *state, 9, &members);
    arrfree(set);
    size_t count = 0;
    Error err;
    assert_true(chunk_decode_members(*state, 9, (Blob){members, arrlenu(members)}, decoded, &count, &err));
    assert_int_equal(count, 4);
    assert_memory_equal(decoded, expected, sizeof expected);
    assert_false(chunk_decode_members(*state, 10, (Blob){members, arrlenu(members)}, decoded, &count, &err));
    arrfree(members);
}

static int create_codec(void **state) {
    *state = chunk_codec_create();
    return 0;
}

static int free_codec(void **state) {
    chunk_codec_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_column_decodes_to_what_was_encoded),
        cmocka_unit_test(a_short_chunk_or_a_wrong_row_count_is_refused),
        cmocka_unit_test(members_are_the_distinct_values_and_belong_to_one_chunk),
    };
    return cmocka_run_group_tests(tests, create_codec, free_codec);
}
