// The HPROF 1.0.2 container: big-endian records, of which the heap's contents are the largest kind.
#pragma once

#include "vm/classfile/descriptor.h"
#include "vm/host/host.h"

enum { HPROF_ID_SIZE = 8 };

typedef enum {
    HPROF_TEXT = 0x01,
    HPROF_LOAD_CLASS = 0x02,
    HPROF_FRAME = 0x04,
    HPROF_TRACE = 0x05,
    HPROF_SEGMENT = 0x1c,
    HPROF_END = 0x2c,
} HprofRecord;

// The entries of a segment.
typedef enum {
    HPROF_ROOT_GLOBAL = 0x01,
    HPROF_ROOT_HANDLE = 0x02,
    HPROF_ROOT_FRAME = 0x03,
    HPROF_ROOT_CLASS = 0x05,
    HPROF_ROOT_MONITOR = 0x07,
    HPROF_ROOT_THREAD = 0x08,
    HPROF_CLASS = 0x20,
    HPROF_INSTANCE = 0x21,
    HPROF_OBJECT_ARRAY = 0x22,
    HPROF_PRIMITIVE_ARRAY = 0x23,
} HprofEntry;

typedef struct {
    HostOutput *output;
    uint64_t written;
    uint8_t *body;          // growable array: what has been put and not yet written
    bool length_is_written; // of the record in progress, so that its body can go out as it comes
} HprofWriter;

HprofWriter hprof_begin(HostOutput *output, int64_t epoch_millis);
// Ends the file and frees the writer's memory. Returns the file's size.
uint64_t hprof_end(HprofWriter *writer);

// Adds the low `size` bytes of `value` to the record in progress.
void hprof_put(HprofWriter *writer, uint64_t value, uint32_t size);
static inline void hprof_put_u1(HprofWriter *writer, uint8_t value) { hprof_put(writer, value, 1); }
static inline void hprof_put_u2(HprofWriter *writer, uint16_t value) { hprof_put(writer, value, 2); }
static inline void hprof_put_u4(HprofWriter *writer, uint32_t value) { hprof_put(writer, value, 4); }
static inline void hprof_put_id(HprofWriter *writer, uint64_t id) { hprof_put(writer, id, HPROF_ID_SIZE); }
static inline void hprof_put_type(HprofWriter *writer, BasicType type) {
    hprof_put_u1(writer, type == TYPE_REFERENCE ? 2 : type);
}
void hprof_put_bytes(HprofWriter *writer, const uint8_t *bytes, size_t size);

// Makes a record of all that has been put since the previous one.
void hprof_end_record(HprofWriter *writer, HprofRecord kind);
// Starts an entry, in a new segment if the present one is long enough. `size` includes the entry's tag; it must be
// exact for an entry that may be too large to buffer, and can be 0 for any other.
void hprof_begin_entry(HprofWriter *writer, HprofEntry kind, uint32_t size);
