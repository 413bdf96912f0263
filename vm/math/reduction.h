// Argument reduction for the trigonometric functions.
#pragma once

#include <stdint.h>

// x = quadrant * pi/2 + head + tail, modulo 2 pi, with |head| at most about pi/4.
typedef struct {
    double head, tail;
    int32_t quadrant; // 0 to 3
} Reduced;

// `x` is finite.
Reduced reduce_by_half_pi(double x);
