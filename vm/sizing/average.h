// The decaying averages that HotSpot's sizing rules use. They are floats there too, and round alike.
#pragma once

#include <stdint.h>

typedef struct {
    float value;
    uint32_t samples;
} Average;

// A sample counts for `weight` percent, or for more while there are only a few.
static inline void average_sample(Average *average, float sample, uint32_t weight) {
    if (average->samples <= 100) average->samples++;
    if (100 / average->samples > weight) weight = 100 / average->samples;
    average->value = (float)(100 - weight) * average->value / 100 + (float)weight * sample / 100;
}
