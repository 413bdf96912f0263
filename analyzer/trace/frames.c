#include "analyzer/trace/frames.h"

#include "analyzer/trace/source.h"
#include "support/memory.h"

static TraceFrame frame_of(uint64_t id, uint64_t parent_distance, uint64_t site) {
    return (TraceFrame){id, parent_distance && parent_distance < id ? id - parent_distance : 0, site};
}

bool frames_find(const Trace *trace, uint64_t id, TraceFrame *frame, Error *err) {
    Source *source = trace_source(trace);
    const ChunkInfo *chunk = chunk_reader_find(&source->reader, STREAM_FRAMES, id);
    *frame = (TraceFrame){0};
    if (!chunk) return true;
    DecodedColumn *distances = source_column(source, chunk, COLUMN_OF(FrameRow, parent_distance), err);
    DecodedColumn *sites = distances ? source_column(source, chunk, COLUMN_OF(FrameRow, site), err) : NULL;
    if (sites) *frame = frame_of(id, distances->values[id - chunk->first_row], sites->values[id - chunk->first_row]);
    source_release(source, distances);
    source_release(source, sites);
    return sites != NULL;
}

bool frames_visit(const Trace *trace, uint64_t first, uint64_t end, FrameVisitor *visit, void *context, Error *err) {
    ChunkReader *reader = &trace_source(trace)->reader;
    uint64_t *distances = NEW_ARRAY(uint64_t, CHUNK_ROWS), *sites = NEW_ARRAY(uint64_t, CHUNK_ROWS);
    bool ok = true;
    const ChunkInfo *chunk;
    for (uint64_t id = first; ok && id < end && (chunk = chunk_reader_find(reader, STREAM_FRAMES, id));) {
        ok = chunk_read_column(reader, chunk, COLUMN_OF(FrameRow, parent_distance), distances, err) &&
             chunk_read_column(reader, chunk, COLUMN_OF(FrameRow, site), sites, err);
        for (uint64_t row = id - chunk->first_row; ok && row < chunk->rows && id < end; row++, id++)
            visit(context, frame_of(id, distances[row], sites[row]));
    }
    free(distances);
    free(sites);
    return ok;
}
