// Works out the derived columns. This is where what was learnt later about an object is merged with its birth.
#pragma once

#include "analyzer/trace/source.h"

// Fills a value for each row of the chunk.
bool derive_column(Source *source, const ChunkInfo *chunk, DerivedColumn column, uint64_t *values, Error *err);
