#include "vm/compiler/code_space.h"

#include <string.h>
#include <sys/mman.h>

#include "support/code_region.h"
#include "support/containers.h"
#include "support/fatal.h"

enum { PAGE = 4096 };

void code_space_create(CodeSpace *space) { arrput(space->gaps, ((CodeRange){code_region(), CODE_REGION_SIZE})); }
void code_space_free(CodeSpace *space) { arrfree(space->gaps); }

static bool protect(CodeRange range, int protection) {
    const size_t lead = (uintptr_t)range.start % PAGE;
    return mprotect(range.start - lead, align_up(lead + range.size, PAGE), protection) == 0;
}

CodeRange code_space_install(CodeSpace *space, const MachineCode *code) {
    const size_t size = align_up(code->size, TARGET_ALIGNMENT);
    for (ptrdiff_t i = 0; i < arrlen(space->gaps); i++) {
        CodeRange *gap = &space->gaps[i];
        if (gap->size < size) continue;
        const CodeRange range = {gap->start, size};
        if (!protect(range, PROT_READ | PROT_WRITE)) break;
        memcpy(range.start, code->bytes, code->size);
        if (!protect(range, PROT_READ | PROT_EXEC)) {
            if (range.start == code_region()) break;
            fatal("the host no longer lets Tenure run compiled code; run it with -Xint");
        }
        *gap = (CodeRange){gap->start + size, gap->size - size};
        if (gap->size == 0) arrdel(space->gaps, i);
        return range;
    }
    return (CodeRange){0};
}

static void join_with_next(CodeSpace *space, ptrdiff_t i) {
    CodeRange *gaps = space->gaps;
    if (i < 0 || i + 1 >= arrlen(gaps) || gaps[i].start + gaps[i].size != gaps[i + 1].start) return;
    gaps[i].size += gaps[i + 1].size;
    arrdel(space->gaps, i + 1);
}

void code_space_release(CodeSpace *space, CodeRange range) {
    ptrdiff_t i = 0;
    while (i < arrlen(space->gaps) && space->gaps[i].start < range.start) i++;
    arrins(space->gaps, i, range);
    join_with_next(space, i);
    join_with_next(space, i - 1);
}
