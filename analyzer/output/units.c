#include "analyzer/output/units.h"

#include "support/fatal.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 1, 2))) static Formatted formatted(const char *format, ...) {
    Formatted result;
    va_list args;
    va_start(args, format);
    vsnprintf(result.text, sizeof result.text, format, args);
    va_end(args);
    return result;
}

Formatted format_count(int64_t count) {
    Formatted digits = formatted("%" PRId64, count);
    Formatted result = {{0}};
    size_t length = strlen(digits.text);
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && digits.text[i - 1] != '-' && (length - i) % 3 == 0) result.text[used++] = ',';
        result.text[used++] = digits.text[i];
    }
    return result;
}

Formatted format_bytes(int64_t bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    if (bytes > -1024 && bytes < 1024) return formatted("%" PRId64 " B", bytes);
    double value = (double)bytes / 1024;
    size_t unit = 0;
    for (; fabs(value) >= 1023.5 && unit + 1 < COUNT_OF(units); unit++) value /= 1024;
    return formatted(fabs(value) < 99.95 ? "%.1f %s" : "%.0f %s", value, units[unit]);
}

Formatted format_nanos(int64_t nanos) {
    static const char *const units[] = {"us", "ms", "s"};
    if (nanos > -1000 && nanos < 1000) return formatted("%" PRId64 " ns", nanos);
    double value = (double)nanos / 1000;
    size_t unit = 0;
    for (; fabs(value) >= 999.5 && unit + 1 < COUNT_OF(units); unit++) value /= 1000;
    return formatted(fabs(value) < 99.95 ? "%.1f %s" : "%.0f %s", value, units[unit]);
}

Formatted format_percent(double percent) { return formatted("%.1f%%", percent); }

static Formatted with_sign(double value, Formatted number) {
    return value > 0 ? formatted("+%s", number.text) : number;
}

Formatted format_integer(int64_t value, Unit unit) {
    switch (unit) {
    case UNIT_PLAIN: return formatted("%" PRId64, value);
    case UNIT_COUNT: return format_count(value);
    case UNIT_BYTES: return format_bytes(value);
    case UNIT_PERCENT: return format_percent((double)value);
    case UNIT_NANOS: return format_nanos(value);
    case UNIT_COUNT_CHANGE: return with_sign((double)value, format_count(value));
    case UNIT_BYTES_CHANGE: return with_sign((double)value, format_bytes(value));
    case UNIT_PERCENT_CHANGE: return with_sign((double)value, format_percent((double)value));
    }
    UNREACHABLE("unit %d", unit);
}

// The shortest text that reads back as the same double, and is not mistaken for an integer.
static Formatted format_exact(double value) {
    Formatted result = formatted("%.15g", value);
    if (strtod(result.text, NULL) != value) result = formatted("%.17g", value);
    return strpbrk(result.text, ".en") ? result : formatted("%s.0", result.text);
}

Formatted format_real(double value, Unit unit) {
    if (unit == UNIT_PERCENT) return format_percent(value);
    if (unit == UNIT_PERCENT_CHANGE) return with_sign(value, format_percent(value));
    if (unit == UNIT_PLAIN || !(fabs(value) < 0x1p62)) return format_exact(value);
    return format_integer(llround(value), unit);
}
