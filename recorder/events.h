// How events and the rows of plain tables reach a Recorder. Whatever a row refers to must be given before it.
#pragma once

#include "recorder/recorder.h"
#include "recorder/retirement.h"
#include "recorder/ring.h"
#include "schemas/datum.h"
#include "schemas/tables.h"

// The start of every Recorder, shown here so that adding an event is a few stores.
typedef struct {
    Ring rings[STREAM_COUNT];
} RecorderRings;

// Hands over a full part of the ring, and waits if the ring is full.
void recorder_make_room(Recorder *recorder, StreamId stream);

// `recorder_add_BIRTHS(recorder, (BirthRow){...})`, and so on for each stream.
#define STREAM_AS_ADDER(kind, id, Row, noun, COLUMNS)                                               \
    static inline void recorder_add_##kind(Recorder *recorder, Row row) {                           \
        Ring *ring = &((RecorderRings *)recorder)->rings[id];                                       \
        uint64_t added = atomic_load_explicit(&ring->added, memory_order_relaxed);                  \
        if (__builtin_expect(added == ring->limit, 0)) recorder_make_room(recorder, STREAM_##kind); \
        ((Row *)ring->rows)[added % RING_ROWS] = row;                                               \
        atomic_store_explicit(&ring->added, added + 1, memory_order_release);                       \
    }
STREAM_LIST(STREAM_AS_ADDER)

// Adds a row with a value for each column, or replaces the one with the same key. Copies texts. Ignored unless writing.
void recorder_put(Recorder *recorder, TableId table, const Datum *values, size_t count);
#define RECORDER_PUT(recorder, table, ...) recorder_put(recorder, table, DATA(__VA_ARGS__))

// Ignored unless writing.
void recorder_retire(Recorder *recorder, Retirement retirement);
