// Private to vm/host: memory that someone else can change, such as a mapped file.
//
// Java reads from a copy, which holds just what a replay would have. Each load first compares the copy with the real
// memory, and what differs is an input. Each store goes on to the real memory at once.
#pragma once

#include "vm/host/native_memory.h"

typedef struct {
    uint8_t *real; // NULL in a replay
    uint8_t *copy;
    uint64_t size;  // whole pages
    uint64_t grain; // how much is taken in around a change: a power of two, from a word to a page
} SharedMemory;

// Takes over `real`, a result of mmap.
SharedMemory shared_memory_open(const Host *host, uint8_t *real, uint64_t size);
void shared_memory_close(SharedMemory *memory);

// These two fail where the real memory faults, as past the end of a file.
// Brings that part of the copy up to date.
bool shared_memory_load(Host *host, const SharedMemory *memory, uint64_t offset, uint64_t size);
// Passes on that part of the copy.
bool shared_memory_store(Host *host, const SharedMemory *memory, uint64_t offset, uint64_t size);
// As native_memory_replace.
NativeOutcome shared_memory_replace(Host *host, const SharedMemory *memory, uint64_t offset, uint32_t size,
                                    uint64_t value);
// Gives back the copy's pages. Only for a run that is not recorded, where they serve no replay.
void shared_memory_forget(const SharedMemory *memory);
