// The tree of call stacks, with the bytes that each allocated. A run may have tens of millions of frames, so they are
// loaded a part at a time. The recorder starts its tree again now and then, and a part ends where it did.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    uint32_t method; // indexes into `names`
    uint32_t class_name;
    int32_t line; // or 0
} StackSite;

typedef struct {
    uint32_t parent; // lower than the frame's own index; 0 for a root
    uint32_t site;   // an index into `sites`
    uint64_t bytes;  // allocated with exactly this stack
} StackFrame;

typedef struct {
    char *key;
    bool value; // unused: a name's index is what counts
} StackName;

typedef struct {
    uint64_t frame_id, bytes;
} StackSum;

// All are growable arrays. Frame 0 stands for no stack, site 0 for no site, and name 0 is "".
typedef struct {
    Analysis *analysis;
    StackFrame *frames; // of the part loaded last
    StackSite *sites;
    StackName *names;
    uint64_t folded_bytes; // of start-up, class loading and linking, unless the filter unfolds them
    uint64_t *part_starts; // the id of each part's first frame, and then the end of the last
    StackSum *sums;        // by frame id
} Stacks;

// Here and below, a failure is left in the analysis's database. The caller frees the result either way.
Stacks stacks_open(Analysis *analysis);
void stacks_free(Stacks *stacks);
// Replaces `frames`. Returns false if there is no such part; they count from 0.
bool stacks_load_part(Stacks *stacks, size_t part);

// The method that a frame runs, its line, and the class that it allocates. Names are indexes into `names`.
static inline uint32_t stacks_method(const Stacks *stacks, uint32_t frame) {
    return stacks->sites[stacks->frames[frame].site].method;
}
static inline int32_t stacks_line(const Stacks *stacks, uint32_t frame) {
    return stacks->sites[stacks->frames[frame].site].line;
}
static inline uint32_t stacks_class(const Stacks *stacks, uint32_t frame) {
    return stacks->sites[stacks->frames[frame].site].class_name;
}
