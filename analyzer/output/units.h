// Numbers as people read them.
#pragma once

#include <stdint.h>

typedef enum {
    UNIT_PLAIN, // text, ids and ticks, shown as they are
    UNIT_COUNT,
    UNIT_BYTES,
    UNIT_PERCENT,
    UNIT_NANOS,
    UNIT_COUNT_CHANGE, // with a sign
    UNIT_BYTES_CHANGE,
    UNIT_PERCENT_CHANGE,
} Unit;

// Returned by value, so that `format_bytes(n).text` can be an argument of printf.
typedef struct {
    char text[40];
} Formatted;

Formatted format_count(int64_t count);
Formatted format_bytes(int64_t bytes);
Formatted format_nanos(int64_t nanos);
Formatted format_percent(double percent);
Formatted format_integer(int64_t value, Unit unit);
Formatted format_real(double value, Unit unit);
