#include "analyzer/trace/frames.h"

#include "analyzer/trace/source.h"
#include "support/memory.h"

bool frames_visit(const Trace *trace, uint64_t first, uint64_t end, FrameVisitor *visit, void *context, Error *err) {
    ChunkReader *reader = &trace_source(trace)->reader;
    uint64_t *distances = NEW_ARRAY(uint64_t, CHUNK_ROWS), *sites = NEW_ARRAY(uint64_t, CHUNK_ROWS);
    bool ok = true;
    const ChunkInfo *chunk;
    for (uint64_t id = first; ok && id < end && (chunk = chunk_reader_find(reader, STREAM_FRAMES, id));) {
        ok = chunk_read_column(reader, chunk, COLUMN_OF(FrameRow, parent_distance), distances, err) &&
             chunk_read_column(reader, chunk, COLUMN_OF(FrameRow, site), sites, err);
        for (uint64_t row = id - chunk->first_row; ok && row < chunk->rows && id < end; row++, id++)
            visit(context,
                  (TraceFrame){id, distances[row] && distances[row] < id ? id - distances[row] : 0, sites[row]});
    }
    free(distances);
    free(sites);
    return ok;
}
