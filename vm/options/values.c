#include "vm/options/values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char size_suffixes[] = "kmgt";

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool value_parse_count(const char *text, uint64_t *count) {
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return is_digit(text[0]) && !*end && errno == 0;
}

bool value_parse_size(const char *text, int64_t *size) {
    const char *digits = text + (text[0] == '-');
    if (!is_digit(*digits)) return false;
    char *end;
    *size = strtoll(text, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    if (!*end) return true;
    const char *suffix = strchr(size_suffixes, tolower((unsigned char)*end));
    if (!suffix || end[1]) return false;
    int64_t unit = INT64_C(1) << (10 * (suffix - size_suffixes + 1));
    if (__builtin_mul_overflow(*size, unit, size)) *size = digits == text ? INT64_MAX : INT64_MIN;
    return true;
}

static const char *parse_milliseconds(const char *text, int32_t *ms) {
    if (*text != '.' || !is_digit(text[1])) return text;
    text++;
    for (int32_t weight = 100; is_digit(*text); weight /= 10) *ms += (*text++ - '0') * weight;
    return text;
}

static const char *parse_time_of_day(const char *text, struct tm *time, int32_t *ms) {
    text = strptime(text, "T%H:%M", time);
    if (text && *text == ':') text = strptime(text, ":%S", time);
    if (text) text = parse_milliseconds(text, ms);
    return text && *text ? strptime(text, "%z", time) : text;
}

bool value_parse_time(const char *text, int64_t *epoch_ms) {
    struct tm time = {0};
    int32_t ms = 0;
    text = strptime(text, "%Y-%m-%d", &time);
    if (text && *text) text = parse_time_of_day(text, &time, &ms);
    if (!text || *text) return false;
    int64_t offset = time.tm_gmtoff;
    int32_t day = time.tm_mday;
    *epoch_ms = (timegm(&time) - offset) * 1000 + ms;
    return *epoch_ms >= 0 && time.tm_mday == day; // timegm turns 30 February into a day of March
}

ValueText value_format_size(int64_t size) {
    size_t unit = 0;
    for (; size != 0 && size % 1024 == 0 && size_suffixes[unit]; unit++) size /= 1024;
    ValueText result;
    snprintf(result.text, sizeof result.text, "%" PRId64 "%.1s", size, unit ? &size_suffixes[unit - 1] : "");
    return result;
}

ValueText value_format_time(int64_t epoch_ms) {
    struct tm time;
    gmtime_r(&(time_t){epoch_ms / 1000}, &time);
    ValueText result;
    size_t length = strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%S", &time);
    snprintf(result.text + length, sizeof result.text - length, ".%03" PRId64 "Z", epoch_ms % 1000);
    return result;
}
