// Reads the tree of call stacks straight from its chunks, which for millions of frames is far quicker than SQL.
#pragma once

#include "analyzer/trace/trace.h"

typedef struct {
    uint64_t id, parent; // a parent is below the frame's own id, and 0 for a root
    uint64_t site;
} TraceFrame;

typedef void FrameVisitor(void *context, TraceFrame frame);

// Looks one up, through the trace's cache. If there is none of that id, it is all zero. Fails on damage.
bool frames_find(const Trace *trace, uint64_t id, TraceFrame *frame, Error *err);
// Shows the frames with ids from `first` up to but not including `end`, in order. Fails on damage.
bool frames_visit(const Trace *trace, uint64_t first, uint64_t end, FrameVisitor *visit, void *context, Error *err);
