// Reads the samples of MathSamples.java, and prints for each function how many results differ from HotSpot's.
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
} Function;

#define UNARY(name) \
    { #name, strict_##name, NULL }
#define BINARY(name) \
    { #name, NULL, strict_##name }

static const Function functions[] = {
    UNARY(sin),  UNARY(cos),   UNARY(tan),   UNARY(asin),   UNARY(acos),  UNARY(atan),
    UNARY(log),  UNARY(log10), UNARY(log1p), UNARY(exp),    UNARY(expm1), UNARY(sinh),
    UNARY(cosh), UNARY(tanh),  UNARY(sqrt),  BINARY(atan2), BINARY(pow),  BINARY(remainder),
};

static double read_double(void) {
    uint64_t bits;
    if (fread(&bits, sizeof bits, 1, stdin) != 1) fatal("the samples end early");
    return (DoubleBits){.bits = be64toh(bits)}.value;
}

static bool same(double a, double b) { return (isnan(a) && isnan(b)) || (DoubleBits){a}.bits == (DoubleBits){b}.bits; }

static void compare(const Function *function, long count) {
    long differences = 0;
    for (long i = 0; i < count; i++) {
        double x = read_double(), y = read_double(), expected = read_double();
        double actual = function->unary ? function->unary(x) : function->binary(x, y);
        if (!same(actual, expected) && differences++ < 3)
            fprintf(stderr, "%s(%a, %a) is %a, not %a\n", function->name, x, y, actual, expected);
    }
    printf("%s %ld\n", function->name, differences);
}

int main(void) {
    char line[64];
    while (fgets(line, sizeof line, stdin)) {
        char *count = line;
        const char *name = strsep(&count, " ");
        for (size_t i = 0; count && i < COUNT_OF(functions); i++)
            if (strcmp(name, functions[i].name) == 0) compare(&functions[i], strtol(count, NULL, 10));
    }
    return 0;
}
