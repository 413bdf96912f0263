// An access is no call, and logs nothing unless it finds a change or fails. Then the log says which access that was,
// by their count, and a replay looks ahead for it.
#include "vm/host/shared_memory.h"

#include "support/memory.h"
#include "vm/host/door.h"
#include "vm/host/faults.h"

#include <string.h>
#include <sys/mman.h>

enum { PAGE_WORDS = NATIVE_PAGE_SIZE / sizeof(uint64_t) };

// What the log holds after the count. The new bytes follow; with none, the access failed, and `offset` says how.
typedef struct {
    int64_t offset, size;
} Change;

typedef struct {
    Host *host;
    const SharedMemory *memory;
    uint64_t offset, size, value;
} MemoryAccess;

// Returns false if the real memory has changed since it was loaded.
typedef bool MemoryOperation(const MemoryAccess *access);

// ---- Live

typedef struct {
    MemoryOperation *operation;
    const MemoryAccess *access;
    bool is_done;
} Attempt;

static void attempt_now(void *context) {
    Attempt *attempt = context;
    attempt->is_done = attempt->operation(attempt->access);
}

static NativeOutcome run_guarded(MemoryOperation *operation, const MemoryAccess *access) {
    Attempt attempt = {operation, access, false};
    if (!faults_spare(attempt_now, &attempt)) return NATIVE_FAULT;
    return attempt.is_done ? NATIVE_DONE : NATIVE_CHANGED;
}

static void log_change(Host *host, Change change, uint8_t *bytes) {
    SharedAccesses *accesses = &host->shared_accesses;
    door_interject(host, CALL_MEMORY_CHANGE);
    door_numbers(host, &accesses->count, sizeof accesses->count);
    door_numbers(host, &change, sizeof change);
    door_bytes(host, bytes, (size_t)change.size);
    accesses->count = 0;
}

// Word by word, so that no value that another process stores at once is seen in halves.
static void refresh(Host *host, const SharedMemory *memory, uint64_t start, uint64_t size) {
    const uint64_t *real = (const uint64_t *)(memory->real + start);
    uint64_t fresh[PAGE_WORDS], *copy = (uint64_t *)(memory->copy + start);
    size_t first = 0, end = size / sizeof *copy;
    for (size_t i = 0; i < end; i++) fresh[i] = __atomic_load_n(&real[i], __ATOMIC_ACQUIRE);
    while (first < end && fresh[first] == copy[first]) first++;
    while (first < end && fresh[end - 1] == copy[end - 1]) end--;
    if (first == end) return;
    Change change = {(int64_t)(start + first * sizeof *copy), (int64_t)((end - first) * sizeof *copy)};
    log_change(host, change, memcpy(copy + first, fresh + first, (size_t)change.size));
    host->shared_accesses.copied_bytes += size;
}

static bool load_now(const MemoryAccess *access) {
    const SharedMemory *memory = access->memory;
    for (uint64_t at = access->offset, end = at + access->size, next; at < end; at = next) {
        uint64_t page = at - at % NATIVE_PAGE_SIZE;
        next = end - page > NATIVE_PAGE_SIZE ? page + NATIVE_PAGE_SIZE : end;
        if (memcmp(memory->real + at, memory->copy + at, next - at) == 0) continue;
        const uint64_t start = align_down(at, memory->grain);
        refresh(access->host, memory, start, align_up(next, memory->grain) - start);
    }
    return true;
}

// One value goes as one store, and in order with the loads after it, since it may be a volatile one.
static bool store_now(const MemoryAccess *access) {
    uint8_t *real = access->memory->real + access->offset;
    const uint8_t *copy = access->memory->copy + access->offset;
    switch (access->offset & (access->size - 1) ? 0 : access->size) {
    case sizeof(uint16_t): __atomic_store_n((uint16_t *)real, *(const uint16_t *)copy, __ATOMIC_SEQ_CST); break;
    case sizeof(uint32_t): __atomic_store_n((uint32_t *)real, *(const uint32_t *)copy, __ATOMIC_SEQ_CST); break;
    case sizeof(uint64_t): __atomic_store_n((uint64_t *)real, *(const uint64_t *)copy, __ATOMIC_SEQ_CST); break;
    default: memcpy(real, copy, access->size); __atomic_thread_fence(__ATOMIC_SEQ_CST);
    }
    access->host->shared_accesses.copied_bytes += access->size;
    return true;
}

static bool replace_now(const MemoryAccess *access) {
    uint8_t *real = access->memory->real + access->offset;
    uint64_t loaded = 0;
    memcpy(&loaded, access->memory->copy + access->offset, access->size);
    if (access->size == sizeof(uint64_t)) return __sync_bool_compare_and_swap((uint64_t *)real, loaded, access->value);
    return __sync_bool_compare_and_swap((uint32_t *)real, (uint32_t)loaded, (uint32_t)access->value);
}

// ---- Replaying

static NativeOutcome replay_changes(Host *host, const SharedMemory *memory) {
    SharedAccesses *accesses = &host->shared_accesses;
    while (door_peek(host) == CALL_MEMORY_CHANGE) {
        if (!accesses->knows_next) door_numbers(host, &accesses->next, sizeof accesses->next);
        accesses->knows_next = true;
        if (accesses->next > accesses->count) break;
        door_interject(host, CALL_MEMORY_CHANGE);
        Change change;
        door_numbers(host, &change, sizeof change);
        door_require(host, accesses->next == accesses->count && (uint64_t)change.offset <= memory->size &&
                               (uint64_t)change.size <= memory->size - (uint64_t)change.offset);
        door_bytes(host, memory->copy + change.offset, (size_t)change.size);
        *accesses = (SharedAccesses){0};
        if (change.size == 0) return change.offset == NATIVE_CHANGED ? NATIVE_CHANGED : NATIVE_FAULT;
    }
    return NATIVE_DONE;
}

// ---- Every mode

// An access that faults is tried a varying number of times before it throws, so only the first may count.
static NativeOutcome perform(MemoryOperation *operation, MemoryAccess access) {
    Host *host = access.host;
    SharedAccesses *accesses = &host->shared_accesses;
    const uint8_t *place = access.memory->copy + access.offset;
    if (place == accesses->faulted && access.size == accesses->faulted_size) return NATIVE_FAULT;
    accesses->count++;
    NativeOutcome outcome = door_is_live(host) ? run_guarded(operation, &access) : replay_changes(host, access.memory);
    if (outcome != NATIVE_DONE && door_is_live(host)) log_change(host, (Change){.offset = outcome}, NULL);
    accesses->faulted = outcome == NATIVE_FAULT ? place : NULL;
    accesses->faulted_size = access.size;
    return outcome;
}

bool shared_memory_load(Host *host, const SharedMemory *memory, uint64_t offset, uint64_t size) {
    return perform(load_now, (MemoryAccess){host, memory, offset, size, 0}) == NATIVE_DONE;
}

bool shared_memory_store(Host *host, const SharedMemory *memory, uint64_t offset, uint64_t size) {
    return perform(store_now, (MemoryAccess){host, memory, offset, size, 0}) == NATIVE_DONE;
}

NativeOutcome shared_memory_replace(Host *host, const SharedMemory *memory, uint64_t offset, uint32_t size,
                                    uint64_t value) {
    NativeOutcome outcome = perform(replace_now, (MemoryAccess){host, memory, offset, size, value});
    if (outcome == NATIVE_DONE) memcpy(memory->copy + offset, &value, size);
    return outcome;
}

SharedMemory shared_memory_open(const Host *host, uint8_t *real, uint64_t size) {
    if (door_is_live(host)) faults_catch();
    return (SharedMemory){real, memory_reserve(size, "a copy of shared memory"), size, NATIVE_PAGE_SIZE};
}

void shared_memory_close(SharedMemory *memory) {
    if (memory->real) munmap(memory->real, memory->size);
    memory_unreserve(memory->copy, memory->size);
}

void shared_memory_forget(const SharedMemory *memory) { madvise(memory->copy, memory->size, MADV_DONTNEED); }
