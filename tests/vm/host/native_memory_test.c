#include "support/containers.h"
#include "tests/support/unit.h"
#include "tests/vm/host/tape.h"
#include "vm/host/descriptors.h"
#include "vm/host/files.h"
#include "vm/host/mappings.h"
#include "vm/host/native_memory.h"

#include <string.h>

// Returns the size of the log.
static size_t record_and_replay(Script *script) {
    Tape tape = {0};
    char *recorded = tape_play(&tape, HOST_RECORD, NULL, script),
         *replayed = tape_play(&tape, HOST_REPLAY, NULL, script);
    assert_string_equal(tape.failure, "");
    assert_string_equal(replayed, recorded);
    size_t size = arrlenu(tape.bytes);
    arrfree(recorded);
    arrfree(replayed);
    arrfree(tape.bytes);
    return size;
}

static uint8_t *byte_at(Host *host, uint64_t address, NativeAccess access) {
    return native_memory_at(host_native_memory(host), address, 1, access);
}

static void churn_blocks(Host *host, char **seen) {
    NativeMemory *memory = host_native_memory(host);
    struct {
        uint64_t address, size;
    } blocks[32] = {0};
    unsigned seed = 1;
    for (int step = 0; step < 2000; step++) {
        int i = rand_r(&seed) % 32;
        uint8_t *bytes = native_memory_at(memory, blocks[i].address, blocks[i].size, NATIVE_READ);
        for (uint64_t at = 0; at < blocks[i].size; at += 61) assert_int_equal(bytes[at], i + 1);
        assert_true(native_memory_free(memory, blocks[i].address));
        blocks[i].size = 1 + (uint64_t)rand_r(&seed) % (UINT64_C(1) << (step % 20));
        blocks[i].address = native_memory_allocate(memory, blocks[i].size);
        assert_int_equal(blocks[i].address % 16, 0);
        bytes = native_memory_at(memory, blocks[i].address, blocks[i].size, NATIVE_WRITE);
        for (uint64_t at = 0; at < blocks[i].size; at += 61) assert_int_equal(bytes[at], 0);
        memset(bytes, i + 1, blocks[i].size);
        script_note(seen, "%jx", (uintmax_t)blocks[i].address);
    }
}

static void blocks_are_zeroed_apart_and_at_the_same_addresses_each_time(void **state) {
    (void)state;
    assert_int_equal(record_and_replay(churn_blocks), 0);
}

static void misuse_blocks(Host *host, char **seen) {
    (void)seen;
    NativeMemory *memory = host_native_memory(host);
    uint64_t block = native_memory_allocate(memory, 16);
    *byte_at(host, block, NATIVE_WRITE) = 7;
    assert_null(byte_at(host, 0, NATIVE_READ));
    assert_null(byte_at(host, block + 16, NATIVE_READ));
    assert_null(native_memory_at(memory, block + 1, UINT64_MAX, NATIVE_READ));
    assert_int_equal(native_memory_allocate(memory, UINT64_MAX), 0);
    assert_int_equal(native_memory_reallocate(memory, block, UINT64_MAX), 0);
    assert_false(native_memory_free(memory, block + 1));
    uint64_t moved = native_memory_reallocate(memory, block, 5 << 20);
    assert_int_equal(*byte_at(host, moved, NATIVE_READ), 7);
    assert_false(native_memory_free(memory, block));
}

static void bad_addresses_and_sizes_are_refused(void **state) {
    (void)state;
    record_and_replay(misuse_blocks);
}

static uint8_t file_byte(Host *host, int32_t fd, int64_t offset) {
    uint8_t byte = 0;
    assert_int_equal(host_read(host, fd, &byte, 1, offset), 1);
    return byte;
}

static void store_byte(Host *host, uint64_t address, uint8_t byte) {
    *byte_at(host, address, NATIVE_WRITE) = byte;
    assert_true(native_memory_store(host_native_memory(host), address, 1));
}

static void share_a_file(Host *host, char **seen) {
    (void)seen;
    enum { SIZE = (64 << 20) + 10, LAST = SIZE - 1 };
    int32_t fd = host_file_open(host, AT_FDCWD, "file", O_RDWR | O_CREAT, 0600);
    host_truncate(host, fd, SIZE);
    uint64_t shared = (uint64_t)host_map(host, fd, HOST_MAP_SHARED, 0, SIZE);
    uint64_t view = (uint64_t)host_map(host, fd, HOST_MAP_READ_ONLY, 0, SIZE);
    uint64_t own = (uint64_t)host_map(host, fd, HOST_MAP_PRIVATE, 0, SIZE);
    assert_null(byte_at(host, view, NATIVE_WRITE));

    store_byte(host, shared + LAST, 1);
    assert_int_equal(*byte_at(host, view + LAST, NATIVE_READ), 1);
    assert_int_equal(*byte_at(host, own + LAST, NATIVE_READ), 1);
    store_byte(host, own + LAST, 2);
    assert_int_equal(file_byte(host, fd, LAST), 1);
    assert_int_equal(host_size(host, fd), SIZE);

    host_write(host, fd, (uint8_t[]){3}, 1, LAST);
    assert_int_equal(*byte_at(host, view + LAST, NATIVE_READ), 3);
    assert_int_equal(*byte_at(host, own + LAST, NATIVE_READ), 2);
    for (int i = 0; i < 100; i++) {
        host_write(host, fd, (uint8_t[]){4}, 1, 0);
        assert_int_equal(*byte_at(host, view + LAST, NATIVE_READ), 3);
    }
    assert_int_equal(host_unmap(host, shared), 0);
    assert_null(byte_at(host, shared + LAST, NATIVE_READ));
}

static void mappings_agree_with_their_file_and_log_only_changes(void **state) {
    (void)state;
    assert_in_range(record_and_replay(share_a_file), 1, 1000);
}

static void race_and_shorten(Host *host, char **seen) {
    (void)seen;
    NativeMemory *memory = host_native_memory(host);
    int32_t fd = host_file_open(host, AT_FDCWD, "file", O_RDWR | O_CREAT, 0600);
    host_truncate(host, fd, 2 * NATIVE_PAGE_SIZE);
    uint64_t first = (uint64_t)host_map(host, fd, HOST_MAP_SHARED, 0, 2 * NATIVE_PAGE_SIZE);
    uint64_t second = first + NATIVE_PAGE_SIZE;

    assert_int_equal(*native_memory_at(memory, first, 4, NATIVE_UPDATE), 0);
    host_write(host, fd, (uint8_t[]){5}, 1, 0);
    assert_int_equal(native_memory_replace(memory, first, 4, 1), NATIVE_CHANGED);
    assert_int_equal(*native_memory_at(memory, first, 4, NATIVE_UPDATE), 5);
    assert_int_equal(native_memory_replace(memory, first, 4, 6), NATIVE_DONE);
    assert_int_equal(file_byte(host, fd, 0), 6);

    host_truncate(host, fd, 1);
    assert_null(byte_at(host, second, NATIVE_READ));
    assert_false(native_memory_store(memory, second + 1, 1));
    host_write(host, fd, (uint8_t[]){7}, 1, NATIVE_PAGE_SIZE);
    assert_int_equal(*byte_at(host, second, NATIVE_READ), 7);
}

static void a_lost_race_and_a_fault_are_reported_and_replayed(void **state) {
    (void)state;
    record_and_replay(race_and_shorten);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_apart_and_at_the_same_addresses_each_time),
        cmocka_unit_test(bad_addresses_and_sizes_are_refused),
        cmocka_unit_test_setup_teardown(a_lost_race_and_a_fault_are_reported_and_replayed, enter_empty_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(mappings_agree_with_their_file_and_log_only_changes, enter_empty_folder,
                                        leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
