// JDWP's packets, as bytes. Every id has 8 of them. Nothing here knows a VM.
#pragma once

#include "vm/classfile/reader.h"

enum { PACKET_HEADER_SIZE = 11, PACKET_SIZE_LIMIT = 1 << 24, REPLY_SIZE_LIMIT = 1 << 27 };

typedef enum {
    JDWP_OK = 0,
    JDWP_INVALID_THREAD = 10,
    JDWP_INVALID_THREAD_GROUP = 11,
    JDWP_THREAD_NOT_SUSPENDED = 13,
    JDWP_INVALID_OBJECT = 20,
    JDWP_INVALID_CLASS = 21,
    JDWP_INVALID_METHOD = 23,
    JDWP_INVALID_FIELD = 25,
    JDWP_INVALID_FRAME = 30,
    JDWP_NO_MORE_FRAMES = 31,
    JDWP_OPAQUE_FRAME = 32,
    JDWP_TYPE_MISMATCH = 34,
    JDWP_INVALID_SLOT = 35,
    JDWP_INVALID_MODULE = 42,
    JDWP_NOT_IMPLEMENTED = 99,
    JDWP_ABSENT_INFORMATION = 101,
    JDWP_INVALID_EVENT_TYPE = 102,
    JDWP_ILLEGAL_ARGUMENT = 103,
    JDWP_OUT_OF_MEMORY = 110,
    JDWP_INTERNAL = 113,
    JDWP_INVALID_TAG = 500,
    JDWP_INVALID_INDEX = 503,
    JDWP_INVALID_LENGTH = 504,
    JDWP_INVALID_STRING = 506,
    JDWP_INVALID_CLASS_LOADER = 507,
    JDWP_INVALID_ARRAY = 508,
    JDWP_NATIVE_METHOD = 511,
    JDWP_INVALID_COUNT = 512,
} JdwpError;

typedef struct {
    uint32_t id;
    bool is_reply, has_right_length;
    uint8_t set, command;
    ByteReader data;
} Packet;

static inline uint32_t packet_length(const uint8_t *header) { return load_u4(header); }
// `size` is at least that of a header.
Packet packet_open(const uint8_t *bytes, size_t size);

// Whether the data are exactly as `shape` says. It has b, i and l for 1, 4 and 8 bytes; s for a string; v for a tagged
// value; (...) for a count and that many repeats, not nested; and * for anything more.
JdwpError packet_check(ByteReader data, const char *shape);

static inline uint64_t read_u8(ByteReader *in) {
    const uint64_t high = read_u4(in);
    return high << 32 | read_u4(in);
}
// A number of 0, 1, 2, 4 or 8 bytes.
uint64_t read_sized(ByteReader *in, size_t size);
// A NUL in it is spelled with two bytes. The caller frees it. "" on overrun.
char *read_string(ByteReader *in);
// Of a value with that tag, or -1 if there is no such tag.
int32_t tag_size(uint8_t tag);

typedef struct {
    uint8_t *bytes; // growable array
} PacketWriter;

PacketWriter packet_reply_to(uint32_t id);
// The command that carries events.
PacketWriter packet_of_events(void);
// Sets its length. A reply with an error loses its data.
void packet_finish(PacketWriter *out, JdwpError error);
void packet_free(PacketWriter *out);

void put_sized(PacketWriter *out, uint64_t value, size_t size);
static inline void put_byte(PacketWriter *out, uint8_t value) { put_sized(out, value, 1); }
static inline void put_int(PacketWriter *out, int64_t value) { put_sized(out, (uint64_t)value, 4); }
static inline void put_long(PacketWriter *out, uint64_t value) { put_sized(out, value, 8); }
// Each after its length.
void put_bytes(PacketWriter *out, const uint8_t *bytes, size_t size);
void put_string(PacketWriter *out, const char *text);

// For a list whose length is not known beforehand: the first leaves room for it, and the second adds one.
size_t put_count(PacketWriter *out);
void count_one(PacketWriter *out, size_t place);
