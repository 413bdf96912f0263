// A module image that holds only java/lang/Object, whose bytes are "code".
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Returns a growable array.
uint8_t *small_image(bool compressed);
