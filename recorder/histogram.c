#include "recorder/histogram.h"

#include "support/memory.h"

#include <stdbool.h>

void histogram_select(Histogram *histogram, uint64_t key) {
    uint32_t count = histogram->count;
    for (uint32_t i = 0; i < count; i++) {
        if (histogram->buckets[i].key != key) continue;
        histogram->latest = i;
        return;
    }
    bool is_full = (count & (count - 1)) == 0; // the capacity is a power of two
    if (is_full) histogram->buckets = memory_resize(histogram->buckets, (count ? 2 * count : 1) * sizeof(Bucket));
    histogram->buckets[count] = (Bucket){.key = key};
    histogram->latest = histogram->count++;
}

void histogram_halve_keys(Histogram *histogram) {
    Histogram merged = {0};
    for (uint32_t i = 0; i < histogram->count; i++) {
        const Bucket *bucket = &histogram->buckets[i];
        histogram_add(&merged, bucket->key / 2, bucket->objects, bucket->bytes);
    }
    histogram_free(histogram);
    *histogram = merged;
}

void histogram_merge(Histogram *histogram, const Histogram *more) {
    for (uint32_t i = 0; i < more->count; i++)
        histogram_add(histogram, more->buckets[i].key, more->buckets[i].objects, more->buckets[i].bytes);
}

void histogram_free(Histogram *histogram) { free(histogram->buckets); }

Bucket histogram_sum(const Histogram *histogram) {
    Bucket sum = {0};
    for (uint32_t i = 0; i < histogram->count; i++) {
        sum.objects += histogram->buckets[i].objects;
        sum.bytes += histogram->buckets[i].bytes;
    }
    return sum;
}
