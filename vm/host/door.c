#include "vm/host/door.h"

#include "schemas/varint.h"
#include "support/memory.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_ERRNO = 4095, FIRST_BLOB_PIECE = 1 << 16, NUMBERS_AT_ONCE = 8 };

#define AS_INFO(name, id, kind) [id] = {#name, CALL_##kind},
static const struct {
    const char *name;
    CallKind kind;
} calls[] = {HOST_CALL_LIST(AS_INFO)};

static _Noreturn void diverge(Host *host, const char *what) {
    host->log.diverged(host->log.context, what);
    UNREACHABLE("the handler of a divergence returned: %s", what);
}

void door_require(Host *host, bool plausible) {
    if (plausible || door_is_live(host)) return;
    char what[128];
    snprintf(what, sizeof what, "the trace holds an impossible answer to the host call %s", calls[host->call].name);
    diverge(host, what);
}

void door_bytes(Host *host, void *bytes, size_t size) {
    if (size == 0) return;
    if (host->mode == HOST_RECORD) host->log.write(host->log.context, bytes, size);
    if (host->mode == HOST_REPLAY) host->log.read(host->log.context, bytes, size);
}

static int64_t read_number(Host *host) {
    uint8_t bytes[VARINT_MAX_BYTES] = {0};
    uint64_t value = 0;
    bool is_whole = false;
    for (size_t size = 1; size <= sizeof bytes && !is_whole; size++) {
        door_bytes(host, &bytes[size - 1], 1);
        is_whole = varint_read(bytes, bytes + size, &value) != NULL;
    }
    door_require(host, is_whole);
    return (int64_t)unzigzag(value);
}

static void write_numbers(Host *host, const int64_t *numbers, size_t count) {
    uint8_t bytes[NUMBERS_AT_ONCE * VARINT_MAX_BYTES], *end = bytes;
    for (size_t i = 1; i <= count; i++) {
        end = varint_write(end, zigzag((uint64_t)numbers[i - 1]));
        if (i < count && i % NUMBERS_AT_ONCE != 0) continue;
        door_bytes(host, bytes, (size_t)(end - bytes));
        end = bytes;
    }
}

void door_numbers(Host *host, void *fields, size_t size) {
    int64_t *numbers = fields;
    const size_t count = size / sizeof *numbers;
    if (host->mode == HOST_RECORD) write_numbers(host, numbers, count);
    for (size_t i = 0; host->mode == HOST_REPLAY && i < count; i++) numbers[i] = read_number(host);
}

uint8_t door_peek(Host *host) {
    ASSERT(!door_is_live(host), "only a replay can look ahead in its log");
    if (host->stand_in.refuse) host->stand_in.refuse(host->stand_in.context);
    if (!host->next_id && !host->log.has_ended(host->log.context)) {
        door_bytes(host, &host->next_id, 1);
        door_require(host, host->next_id != 0);
    }
    return host->next_id;
}

void door_interject(Host *host, Call call) {
    if (host->stand_in.refuse) host->stand_in.refuse(host->stand_in.context);
    host->call = call;
    uint8_t id = host->next_id ? host->next_id : (uint8_t)call;
    if (!host->next_id) door_bytes(host, &id, 1);
    host->next_id = 0;
    if (id != call) {
        char what[128];
        snprintf(what, sizeof what, "the program makes the host call %s where the trace has %s", calls[call].name,
                 id < COUNT_OF(calls) && calls[id].name ? calls[id].name : "an unknown one");
        diverge(host, what);
    }
}

bool door_enter(Host *host, Call call) {
    if (host->log.branch) sharing_before_call(host, call);
    clock_before_call(host, calls[call].kind);
    paged_files_before_call(host, call);
    host->shared_accesses.faulted = NULL;
    door_interject(host, call);
    return door_is_live(host);
}

static int64_t count_result(Host *host, int64_t result) {
    if (calls[host->call].kind == CALL_MOVES_BYTES) clock_count_bytes(host, result);
    return result;
}

int64_t door_log_result(Host *host, int64_t result) {
    ASSERT(door_is_live(host), "a replay has made the host call %s", calls[host->call].name);
    if (result < 0) result = errno > 0 ? -errno : -EIO;
    if (host->mode == HOST_RECORD) write_numbers(host, &result, 1);
    return count_result(host, result);
}

int64_t door_replay_result(Host *host, int64_t limit) {
    int64_t result = read_number(host);
    door_require(host, result >= -LARGEST_ERRNO && result <= limit);
    return count_result(host, result);
}

static int64_t exchange_result(Host *host, int64_t live, int64_t limit) {
    return door_is_live(host) ? door_log_result(host, live) : door_replay_result(host, limit);
}

int32_t door_descriptor(Host *host, int os) {
    int64_t result = exchange_result(host, os < 0 ? -1 : 0, 0);
    return result < 0 ? (int32_t)result : descriptor_add(host, os);
}

// Written in the pieces that it is read in, since the log may store a piece as a reference to an equal one.
void *door_blob(Host *host, void *live, size_t size) {
    uint8_t *blob = live;
    size_t filled = 0;
    do {
        size_t piece = filled > FIRST_BLOB_PIECE ? filled : FIRST_BLOB_PIECE;
        if (piece > size - filled) piece = size - filled;
        if (!door_is_live(host)) blob = host->partial_blob = memory_resize(host->partial_blob, filled + piece + 1);
        door_bytes(host, blob + filled, piece);
        filled += piece;
    } while (filled < size);
    host->partial_blob = NULL;
    if (!door_is_live(host)) blob[size] = '\0';
    return blob;
}

int32_t door_text(Host *host, char *live, char **text) {
    int64_t length = exchange_result(host, live ? (int64_t)strlen(live) : -1, DOOR_BLOB_LIMIT);
    *text = length < 0 ? live : door_blob(host, live, (size_t)length);
    return length < 0 ? (int32_t)length : 0;
}

int64_t door_filled(Host *host, void *buffer, int64_t count) {
    if (count > 0) door_bytes(host, buffer, (size_t)count);
    return count;
}
