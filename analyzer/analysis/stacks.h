// The tree of call stacks in memory, with the bytes that each allocated. It takes 16 bytes a frame.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    uint32_t parent; // lower than the frame's own index; 0 for a root
    uint32_t site;   // an index into `sites`
    uint64_t bytes;  // allocated with exactly this stack
} StackFrame;

typedef struct {
    uint32_t method; // indexes into `names`
    uint32_t class_name;
} StackSite;

typedef struct {
    char *key;
    bool value; // unused: a name's index is what counts
} StackName;

// All are growable arrays. Frame 0 stands for no stack, site 0 for no site, and name 0 is "".
typedef struct {
    StackFrame *frames;
    StackSite *sites;
    StackName *names;
    uint64_t folded_bytes; // of start-up, class loading and linking, unless the filter unfolds them
} Stacks;

// A failure is left in the analysis's database. The caller frees the result either way.
Stacks stacks_load(Analysis *analysis);
void stacks_free(Stacks *stacks);

// The name of the method that a frame runs, and of the class that it allocates; as indexes into `names`.
static inline uint32_t stacks_method(const Stacks *stacks, uint32_t frame) {
    return stacks->sites[stacks->frames[frame].site].method;
}
static inline uint32_t stacks_class(const Stacks *stacks, uint32_t frame) {
    return stacks->sites[stacks->frames[frame].site].class_name;
}
