// Places fields as HotSpot does: each aligned to its size, in the smallest hole that fits it, or else at the end.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CONTENDED_PADDING = 128, LARGEST_FIELD = 8 };

typedef struct {
    uint32_t offset, size;
} Extent;

typedef struct {
    Extent *holes; // growable array, ascending, which the packer's owner frees
    uint32_t end;
    bool fills_holes;
} Packer;

// Both return the field's offset. The second takes one at or past the end.
uint32_t packer_place(Packer *packer, uint32_t size);
uint32_t packer_append(Packer *packer, uint32_t offset, uint32_t size);
// Against false sharing. Nothing goes in front of padding, and what follows it is only appended.
void packer_pad(Packer *packer);
