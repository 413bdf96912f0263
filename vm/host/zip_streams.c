#include "vm/host/zip_streams.h"

#include "support/containers.h"
#include "vm/host/door.h"

#define ZLIB_CONST
#include <zlib.h>

enum { MEMORY_LEVEL = 8 }; // zlib's default, which its header does not name

struct ZipStream {
    z_stream zlib; // a replay's deflater never sees data: only its checksum is kept up
    bool deflates;
};

typedef struct {
    int64_t consumed, produced, status, checksum;
} DeflateOutcome;

static int64_t add_stream(Host *host, ZipStream *stream, int status) {
    if (status == Z_MEM_ERROR) fatal("out of memory for a zlib stream");
    if (status != Z_OK) {
        free(stream);
        return 0;
    }
    if (arrlen(host->free_zip_handles) == 0) {
        arrput(host->zip_streams, NULL);
        arrput(host->free_zip_handles, arrlen(host->zip_streams));
    }
    int64_t handle = arrpop(host->free_zip_handles);
    host->zip_streams[handle - 1] = stream;
    return handle;
}

int64_t host_inflater_open(Host *host, bool raw) {
    ZipStream *stream = NEW(ZipStream);
    return add_stream(host, stream, inflateInit2(&stream->zlib, raw ? -MAX_WBITS : MAX_WBITS));
}

int64_t host_deflater_open(Host *host, int32_t level, int32_t strategy, bool raw) {
    ZipStream *stream = NEW(ZipStream);
    stream->deflates = true;
    int status = deflateInit2(&stream->zlib, level, Z_DEFLATED, raw ? -MAX_WBITS : MAX_WBITS, MEMORY_LEVEL, strategy);
    return add_stream(host, stream, status);
}

ZipStream *host_zip_stream(const Host *host, int64_t handle) {
    return handle >= 1 && handle <= arrlen(host->zip_streams) ? host->zip_streams[handle - 1] : NULL;
}

void host_zip_close(Host *host, int64_t handle) {
    ZipStream *stream = host_zip_stream(host, handle);
    if (!stream) return;
    (stream->deflates ? deflateEnd : inflateEnd)(&stream->zlib);
    free(stream);
    host->zip_streams[handle - 1] = NULL;
    arrput(host->free_zip_handles, handle);
}

void zip_streams_close_all(Host *host) {
    for (int64_t handle = 1; handle <= arrlen(host->zip_streams); handle++) host_zip_close(host, handle);
    arrfree(host->zip_streams);
    arrfree(host->free_zip_handles);
}

static z_stream *begin_step(ZipStream *stream, const ZipStep *step) {
    stream->zlib.next_in = step->input;
    stream->zlib.avail_in = step->input_size;
    stream->zlib.next_out = step->output;
    stream->zlib.avail_out = step->output_size;
    return &stream->zlib;
}

static void end_step(const ZipStream *stream, ZipStep *step, int status) {
    if (status == Z_MEM_ERROR) fatal("out of memory for a zlib stream");
    step->status = status;
    step->consumed = step->input_size - stream->zlib.avail_in;
    step->produced = step->output_size - stream->zlib.avail_out;
}

void host_inflate(ZipStream *stream, ZipStep *step) {
    z_stream *zlib = begin_step(stream, step);
    end_step(stream, step, stream->deflates ? Z_STREAM_ERROR : inflate(zlib, Z_SYNC_FLUSH));
    step->message = zlib->msg;
}

static void log_deflated(Host *host, ZipStream *stream, ZipStep *step) {
    DeflateOutcome outcome = {step->consumed, step->produced, step->status, (int64_t)stream->zlib.adler};
    door_numbers(host, &outcome, sizeof outcome);
    door_require(host, outcome.consumed >= 0 && outcome.consumed <= step->input_size && outcome.produced >= 0 &&
                           outcome.produced <= step->output_size);
    step->consumed = (uint32_t)outcome.consumed;
    step->produced = (uint32_t)outcome.produced;
    step->status = (int32_t)outcome.status;
    stream->zlib.adler = (uint32_t)outcome.checksum;
    door_bytes(host, step->output, step->produced);
}

void host_deflate(Host *host, ZipStream *stream, int32_t flush, ZipStep *step) {
    z_stream *zlib = begin_step(stream, step);
    if (door_enter(host, CALL_DEFLATE))
        end_step(stream, step, stream->deflates ? deflate(zlib, flush) : Z_STREAM_ERROR);
    log_deflated(host, stream, step);
}

void host_deflate_with(Host *host, ZipStream *stream, int32_t level, int32_t strategy, ZipStep *step) {
    z_stream *zlib = begin_step(stream, step);
    if (door_enter(host, CALL_DEFLATE))
        end_step(stream, step, stream->deflates ? deflateParams(zlib, level, strategy) : Z_STREAM_ERROR);
    log_deflated(host, stream, step);
}

int32_t host_zip_set_dictionary(Host *host, ZipStream *stream, const uint8_t *bytes, uint32_t size) {
    if (!stream->deflates) return inflateSetDictionary(&stream->zlib, bytes, size);
    ZipStep step = {0};
    if (door_enter(host, CALL_DEFLATE_DICTIONARY)) step.status = deflateSetDictionary(&stream->zlib, bytes, size);
    log_deflated(host, stream, &step);
    return step.status;
}

void host_zip_reset(ZipStream *stream) { (stream->deflates ? deflateReset : inflateReset)(&stream->zlib); }

uint32_t host_zip_checksum(const ZipStream *stream) { return (uint32_t)stream->zlib.adler; }
