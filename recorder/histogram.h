// Objects and bytes for each of a few keys. It is quick when a key is the same as last time, as it mostly is.
#pragma once

#include "support/fatal.h"

#include <stdint.h>

typedef struct {
    uint64_t key, objects, bytes;
} Bucket;

// All zero is empty.
typedef struct {
    Bucket *buckets; // in no order
    uint32_t count, latest;
} Histogram;

// Makes `latest` name the key's bucket, adding it if need be.
void histogram_select(Histogram *histogram, uint64_t key);
// Merges the keys in pairs: each becomes half of what it was.
void histogram_halve_keys(Histogram *histogram);
void histogram_merge(Histogram *histogram, const Histogram *more);
Bucket histogram_sum(const Histogram *histogram);
void histogram_free(Histogram *histogram);

static inline void histogram_add(Histogram *histogram, uint64_t key, uint64_t objects, uint64_t bytes) {
    if (UNLIKELY(histogram->count == 0 || histogram->buckets[histogram->latest].key != key)) {
        histogram_select(histogram, key);
    }
    histogram->buckets[histogram->latest].objects += objects;
    histogram->buckets[histogram->latest].bytes += bytes;
}
