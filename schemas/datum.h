// One value in a row of a plain table.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    enum { DATUM_NULL, DATUM_INTEGER, DATUM_REAL, DATUM_TEXT } kind;
    union {
        int64_t integer;
        double real;
        const char *text;
    };
} Datum;

// Expands to two arguments: the values, and how many they are.
#define DATA(...) (const Datum[]){__VA_ARGS__}, sizeof((const Datum[]){__VA_ARGS__}) / sizeof(Datum)

static inline Datum datum_null(void) { return (Datum){.kind = DATUM_NULL}; }
static inline Datum datum_int(uint64_t integer) { return (Datum){.kind = DATUM_INTEGER, .integer = (int64_t)integer}; }
static inline Datum datum_real(double real) { return (Datum){.kind = DATUM_REAL, .real = real}; }
// These two give NULL for 0 and for NULL.
static inline Datum datum_id(uint64_t id) { return id ? datum_int(id) : datum_null(); }
static inline Datum datum_text(const char *text) {
    return text ? (Datum){.kind = DATUM_TEXT, .text = text} : datum_null();
}
