#include "vm/sizing/packer.h"

#include "support/containers.h"
#include "support/memory.h"

static bool hole_fits(Extent hole, uint32_t size) {
    return align_up(hole.offset, size) + size <= hole.offset + hole.size;
}

// The highest of the smallest, or NULL.
static Extent *best_hole(const Packer *packer, uint32_t size) {
    Extent *best = NULL;
    for (ptrdiff_t i = 0; i < arrlen(packer->holes); i++) {
        Extent *hole = &packer->holes[i];
        if (hole_fits(*hole, size) && (!best || hole->size <= best->size)) best = hole;
    }
    return best;
}

static uint32_t take_from_hole(Packer *packer, Extent *hole, uint32_t size) {
    uint32_t offset = align_up(hole->offset, size);
    Extent skipped = {hole->offset, offset - hole->offset};
    ptrdiff_t index = hole - packer->holes;
    *hole = (Extent){offset + size, hole->size - skipped.size - size};
    if (skipped.size > 0) arrins(packer->holes, index, skipped);
    return offset;
}

uint32_t packer_append(Packer *packer, uint32_t offset, uint32_t size) {
    if (packer->fills_holes && offset > packer->end)
        arrput(packer->holes, ((Extent){packer->end, offset - packer->end}));
    packer->end = offset + size;
    return offset;
}

uint32_t packer_place(Packer *packer, uint32_t size) {
    Extent *hole = packer->fills_holes ? best_hole(packer, size) : NULL;
    return hole ? take_from_hole(packer, hole, size) : packer_append(packer, align_up(packer->end, size), size);
}

void packer_pad(Packer *packer) {
    packer->end += CONTENDED_PADDING;
    packer->fills_holes = false;
}
