// The zlib streams behind Inflater and Deflater. Inflating has one right answer, so a replay does it again. What
// deflating gives differs between builds of zlib, so it is an input, and is logged.
#pragma once

#include "vm/host/host.h"

typedef struct ZipStream ZipStream;

// One step's buffers, and what came of it.
typedef struct {
    const uint8_t *input;
    uint8_t *output;
    uint32_t input_size, output_size;
    uint32_t consumed, produced;
    int32_t status;      // zlib's: Z_OK, Z_STREAM_END and so on
    const char *message; // static, or NULL
} ZipStep;

// These return a handle for Java to hold, or 0 if zlib refuses the settings. `raw` leaves out header and checksum.
int64_t host_inflater_open(Host *host, bool raw);
int64_t host_deflater_open(Host *host, int32_t level, int32_t strategy, bool raw);
// NULL if `handle` is not an open stream.
ZipStream *host_zip_stream(const Host *host, int64_t handle);
void host_zip_close(Host *host, int64_t handle);

// A stream of the wrong direction gives Z_STREAM_ERROR.
void host_inflate(ZipStream *stream, ZipStep *step);
void host_deflate(Host *host, ZipStream *stream, int32_t flush, ZipStep *step);
// Changes the settings, which first compresses what is pending.
void host_deflate_with(Host *host, ZipStream *stream, int32_t level, int32_t strategy, ZipStep *step);
// Returns zlib's status.
int32_t host_zip_set_dictionary(Host *host, ZipStream *stream, const uint8_t *bytes, uint32_t size);
void host_zip_reset(ZipStream *stream);
uint32_t host_zip_checksum(const ZipStream *stream);
