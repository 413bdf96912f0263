#include "support/code_region.h"

#include <sys/mman.h>

#include "support/fatal.h"
#include "support/memory.h"

uint8_t *code_region(void) {
    static uint8_t *region;
    if (region) return region;
    uint8_t *start = mmap(NULL, 3 * CODE_REGION_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) fatal("cannot reserve addresses for compiled code");
    return region = start + (-(uintptr_t)start & (CODE_REGION_SIZE - 1));
}
