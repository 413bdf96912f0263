// Memory for machine code. No page of it is ever writable and executable at once.
#pragma once

#include "vm/compiler/target.h"

typedef struct {
    uint8_t *start;
    size_t size;
} CodeRange;

typedef struct {
    CodeRange *gaps; // growable array, ascending
} CodeSpace;

// Only one may be in use at a time.
void code_space_create(CodeSpace *space);
void code_space_free(CodeSpace *space);

// Copies the code there. `start` is NULL if there is no room, or if the host allows no such memory.
CodeRange code_space_install(CodeSpace *space, const MachineCode *code);
void code_space_release(CodeSpace *space, CodeRange range);
