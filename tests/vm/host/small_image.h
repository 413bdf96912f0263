// A module image that holds only java/lang/Object, whose bytes are "code".
#pragma once

#include <stdint.h>

// Returns a growable array. Unless `compressor` is NULL, the class is zipped, under that name of at most 15 bytes.
uint8_t *small_image(const char *compressor);
