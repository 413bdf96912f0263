// The kinds of value that options take. A parser fails on any text that is not wholly such a value.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Decimal digits alone.
bool value_parse_count(const char *text, uint64_t *count);
// A decimal or 0x number, with an optional sign and k, m, g or t in either case. One too large saturates.
bool value_parse_size(const char *text, int64_t *size);
// ISO 8601, from 1970 to 9999: 2024-05-01, or 2024-05-01T12:30[:15[.250]][Z | +02:00]. Without an offset it is UTC.
bool value_parse_time(const char *text, int64_t *epoch_ms);

typedef struct {
    char text[48];
} ValueText;

// With the largest suffix that loses nothing: "2m", "15".
ValueText value_format_size(int64_t size);
ValueText value_format_time(int64_t epoch_ms);
