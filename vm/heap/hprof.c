#include "vm/heap/hprof.h"

#include "support/containers.h"

#include <endian.h>
#include <string.h>

enum { SEGMENT_SIZE = 1 << 20 };

static void emit(HprofWriter *writer, const void *bytes, size_t size) {
    if (size > 0) host_output_write(writer->output, bytes, size);
    writer->written += size;
}

static void emit_body(HprofWriter *writer) {
    emit(writer, writer->body, arrlenu(writer->body));
    arrclear(writer->body);
}

static void emit_header(HprofWriter *writer, HprofRecord kind, uint32_t length) {
    uint32_t time_and_length[] = {0, htobe32(length)};
    emit(writer, &(uint8_t){kind}, 1);
    emit(writer, time_and_length, sizeof time_and_length);
}

void hprof_put_bytes(HprofWriter *writer, const uint8_t *bytes, size_t size) {
    if (writer->length_is_written && arrlenu(writer->body) + size > SEGMENT_SIZE) {
        emit_body(writer);
        emit(writer, bytes, size);
    } else if (size > 0) {
        memcpy(arraddnptr(writer->body, size), bytes, size);
    }
}

void hprof_put(HprofWriter *writer, uint64_t value, uint32_t size) {
    uint64_t big_endian = htobe64(value);
    hprof_put_bytes(writer, (const uint8_t *)&big_endian + sizeof big_endian - size, size);
}

void hprof_end_record(HprofWriter *writer, HprofRecord kind) {
    if (!writer->length_is_written) emit_header(writer, kind, arrlenu(writer->body));
    emit_body(writer);
    writer->length_is_written = false;
}

static void end_segment(HprofWriter *writer) {
    if (writer->length_is_written || arrlen(writer->body) > 0) hprof_end_record(writer, HPROF_SEGMENT);
}

void hprof_begin_entry(HprofWriter *writer, HprofEntry kind, uint32_t size) {
    if (writer->length_is_written || arrlenu(writer->body) + size > SEGMENT_SIZE) end_segment(writer);
    if (size > SEGMENT_SIZE) {
        emit_header(writer, HPROF_SEGMENT, size);
        writer->length_is_written = true;
    }
    hprof_put_u1(writer, kind);
}

HprofWriter hprof_begin(HostOutput *output, int64_t epoch_millis) {
    static const char magic[] = "JAVA PROFILE 1.0.2";
    HprofWriter writer = {.output = output};
    emit(&writer, magic, sizeof magic);
    hprof_put_u4(&writer, HPROF_ID_SIZE);
    hprof_put(&writer, epoch_millis, sizeof epoch_millis);
    emit_body(&writer);
    return writer;
}

uint64_t hprof_end(HprofWriter *writer) {
    end_segment(writer);
    hprof_end_record(writer, HPROF_END);
    arrfree(writer->body);
    return writer->written;
}
