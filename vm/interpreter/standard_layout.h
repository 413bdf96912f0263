// The object layout under default flags, which the two fast loops take as constant.
#pragma once

#include "vm/model/vm.h"

static inline Layout standard_layout(const Layout *actual) {
    return (Layout){.base = actual->base,
                    .cards = actual->cards,
                    .card_groups = actual->card_groups,
                    .compressed_references = true,
                    .reference_size = 4,
                    .header_size = 12,
                    .byte_array_base = 16};
}

static inline bool layout_is_standard(const Layout *layout) {
    return layout->compressed_references && layout->header_size == standard_layout(layout).header_size;
}
