// The tree of call stacks, with the bytes that each allocated. A run may have tens of millions of frames, so they are
// loaded a part at a time. The recorder starts its tree again now and then, and a part ends where it did.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    uint32_t method; // indexes into `names`
    uint32_t class_name;
    int32_t line; // or 0
} StackSite;

// A stack has only the first unless all are asked for, which reads every object.
typedef enum { BYTES_ALLOCATED, BYTES_PROMOTED, BYTES_REACHABLE, STACK_MEASURES } StackMeasure;

typedef struct {
    uint64_t of[STACK_MEASURES];
} StackBytes;

static inline void stack_bytes_add(StackBytes *sum, StackBytes more) {
    for (StackMeasure measure = 0; measure < STACK_MEASURES; measure++) sum->of[measure] += more.of[measure];
}

typedef struct {
    uint32_t parent;  // lower than the frame's own index; 0 for a root
    uint32_t site;    // an index into `sites`
    StackBytes bytes; // allocated with exactly this stack
} StackFrame;

typedef struct {
    char *key;
    bool value; // it names a method of the user's own
} StackName;

typedef struct {
    uint64_t frame_id;
    StackBytes bytes;
} StackSum;

// All are growable arrays. Frame 0 stands for no stack, site 0 for no site, and name 0 is "".
typedef struct {
    Analysis *analysis;
    StackFrame *frames; // of the part loaded last
    StackSite *sites;
    StackName *names;
    StackBytes folded_bytes; // of start-up, class loading and linking, unless the filter unfolds them
    uint64_t *part_starts;   // the id of each part's first frame, and then the end of the last
    StackSum *sums;          // by frame id
} Stacks;

// Here and below, a failure is left in the analysis's database. The caller frees the result either way.
Stacks stacks_open(Analysis *analysis, bool with_all_measures);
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
