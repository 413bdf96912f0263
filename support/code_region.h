// The only addresses at which Tenure makes code. A replay's sandbox lets these pages become executable, and no others.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define CODE_REGION_SIZE ((size_t)1 << 30)

// A multiple of its size. The first call reserves it, and as much again after it, with no access.
uint8_t *code_region(void);
