// Inflater and Deflater.
#include "vm/host/zip_streams.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/tracking/tracking.h"

#include <zlib.h>

// What a byte of plain data is taken to cost, in nanoseconds.
enum { INFLATE_COST = 1, DEFLATE_COST = 8 };

// What zlib allocates for a stream, by zconf.h: its state, its window, and a deflater's tables at the JDK's settings.
enum { INFLATER_BYTES = (7 << 10) + (1 << MAX_WBITS), DEFLATER_BYTES = (6 << 10) + (4 << MAX_WBITS) + (512 << 8) };

// The stream whose handle is argument `n`, or NULL with an exception pending.
static ZipStream *arg_stream(Thread *t, const NativeArgs *args, int32_t n) {
    ZipStream *stream = host_zip_stream(t->vm->host, arg_long(args, n));
    if (!stream) throw_new(t, CLASS_InternalError, "the zlib stream is closed");
    return stream;
}

// Reads the buffer that starts at argument *n, in whichever form the method has it, and moves *n past it.
static Buffer next_buffer(const NativeArgs *args, int32_t *n) {
    bool is_address = args->parameter_slots[*n + 1] - args->parameter_slots[*n] == 2;
    Buffer buffer = is_address ? arg_native_buffer(args, *n) : arg_array_buffer(args, *n);
    *n += is_address ? 2 : 3;
    return buffer;
}

// Reads the arguments that all steps begin with, and sets *n to the one that follows them.
static ZipStream *begin_step(Thread *t, const NativeArgs *args, ZipStep *step, Buffer *output, int32_t *n) {
    *n = 2;
    Buffer input = next_buffer(args, n);
    *output = next_buffer(args, n);
    *step = (ZipStep){.input_size = (uint32_t)input.size, .output_size = (uint32_t)output->size};
    step->input = buffer_bytes(t, input, NATIVE_READ);
    step->output = buffer_bytes(t, *output, NATIVE_WRITE);
    if (step->input && step->output) return arg_stream(t, args, 1);
    throw_errno(t, "java/lang/InternalError", EFAULT);
    return NULL;
}

static Value pack_result(const ZipStep *step, bool top_bit) {
    uint64_t finished = step->status == Z_STREAM_END;
    return value_long(
        (int64_t)(step->consumed | (uint64_t)step->produced << 31 | finished << 62 | (uint64_t)top_bit << 63));
}

static Value inflate_step(Thread *t, const NativeArgs *args) {
    ZipStep step;
    Buffer output;
    ZipStream *stream = begin_step(t, args, &step, &output, &(int32_t){0});
    if (!stream) return value_none();
    host_inflate(stream, &step);
    clock_add_work(t->vm, (int64_t)step.produced * INFLATE_COST);
    if (buffer_store(t, output, step.produced) < 0) return throw_errno(t, "java/lang/InternalError", EFAULT);
    if (step.status == Z_DATA_ERROR) {
        JDK_VALUE(int32_t, t->vm, arg_object(args, 0), Inflater_inputConsumed) = (int32_t)step.consumed;
        JDK_VALUE(int32_t, t->vm, arg_object(args, 0), Inflater_outputConsumed) = (int32_t)step.produced;
        throw_named(t, "java/util/zip/DataFormatException", step.message);
    }
    if (step.status == Z_STREAM_ERROR) throw_new(t, CLASS_InternalError, "zlib cannot inflate with this stream");
    return pack_result(&step, step.status == Z_NEED_DICT);
}

// New settings come packed in the last argument: a flag, two bits of strategy, and the level.
static Value deflate_step(Thread *t, const NativeArgs *args) {
    ZipStep step;
    int32_t n;
    Buffer output;
    ZipStream *stream = begin_step(t, args, &step, &output, &n);
    if (!stream) return value_none();
    int32_t flush = arg_int(args, n), settings = arg_int(args, n + 1);
    if (settings & 1)
        host_deflate_with(t->vm->host, stream, settings >> 3, settings >> 1 & 3, &step);
    else
        host_deflate(t->vm->host, stream, flush, &step);
    clock_add_work(t->vm, (int64_t)step.consumed * DEFLATE_COST);
    if (buffer_store(t, output, step.produced) < 0) return throw_errno(t, "java/lang/InternalError", EFAULT);
    if (step.status == Z_STREAM_ERROR) throw_new(t, CLASS_InternalError, "zlib cannot deflate with this stream");
    bool settings_pending = settings & 1 && step.status == Z_BUF_ERROR;
    return pack_result(&step, settings_pending);
}

static Value inflater_init(Thread *t, const NativeArgs *args) {
    int64_t handle = host_inflater_open(t->vm->host, arg_bool(args, 0));
    if (handle && t->vm->tracker) track_acquire(t->vm, RESOURCE_INFLATER, (uint64_t)handle, INFLATER_BYTES);
    return value_long(handle);
}

static Value deflater_init(Thread *t, const NativeArgs *args) {
    int64_t handle = host_deflater_open(t->vm->host, arg_int(args, 0), arg_int(args, 1), arg_bool(args, 2));
    if (handle == 0) throw_plain(t, CLASS_IllegalArgumentException);
    if (handle && t->vm->tracker) track_acquire(t->vm, RESOURCE_DEFLATER, (uint64_t)handle, DEFLATER_BYTES);
    return value_long(handle);
}

static Value set_dictionary(Thread *t, const NativeArgs *args) {
    ZipStream *stream = arg_stream(t, args, 0);
    if (!stream) return value_none();
    Buffer buffer = next_buffer(args, &(int32_t){1});
    const uint8_t *bytes = buffer_bytes(t, buffer, NATIVE_READ);
    if (!bytes || host_zip_set_dictionary(t->vm->host, stream, bytes, (uint32_t)buffer.size) != Z_OK)
        throw_plain(t, CLASS_IllegalArgumentException);
    return value_none();
}

static Value checksum(Thread *t, const NativeArgs *args) {
    const ZipStream *stream = arg_stream(t, args, 0);
    return value_int(stream ? (int32_t)host_zip_checksum(stream) : 0);
}

static Value reset(Thread *t, const NativeArgs *args) {
    ZipStream *stream = arg_stream(t, args, 0);
    if (stream) host_zip_reset(stream);
    return value_none();
}

static Value end(Thread *t, const NativeArgs *args) {
    host_zip_close(t->vm->host, arg_long(args, 0));
    if (t->vm->tracker) track_dispose(t->vm, RESOURCE_DEFLATER, (uint64_t)arg_long(args, 0));
    return value_none();
}

static const Native common_natives[] = {
    NATIVE("setDictionary", "(J[BII)V", set_dictionary),
    NATIVE("setDictionaryBuffer", "(JJI)V", set_dictionary),
    NATIVE("getAdler", "(J)I", checksum),
    NATIVE("reset", "(J)V", reset),
    NATIVE("end", "(J)V", end),
    {0},
};

static const Native inflater_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("init", "(Z)J", inflater_init),
    NATIVE("inflateBytesBytes", "(J[BII[BII)J", inflate_step),
    NATIVE("inflateBytesBuffer", "(J[BIIJI)J", inflate_step),
    NATIVE("inflateBufferBytes", "(JJI[BII)J", inflate_step),
    NATIVE("inflateBufferBuffer", "(JJIJI)J", inflate_step),
    {0},
};

static const Native deflater_natives[] = {
    NATIVE("init", "(IIZ)J", deflater_init),
    NATIVE("deflateBytesBytes", "(J[BII[BIIII)J", deflate_step),
    NATIVE("deflateBytesBuffer", "(J[BIIJIII)J", deflate_step),
    NATIVE("deflateBufferBytes", "(JJI[BIIII)J", deflate_step),
    NATIVE("deflateBufferBuffer", "(JJIJIII)J", deflate_step),
    {0},
};

const NativeClass compression_family[] = {
    NATIVE_CLASS("java/util/zip/Inflater", inflater_natives),
    NATIVE_CLASS("java/util/zip/Inflater", common_natives),
    NATIVE_CLASS("java/util/zip/Deflater", deflater_natives),
    NATIVE_CLASS("java/util/zip/Deflater", common_natives),
    {0},
};
