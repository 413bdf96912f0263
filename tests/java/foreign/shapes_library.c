#include <errno.h>
#include <pthread.h>

// One for each way in which a structure can travel.
typedef struct {
    long a, b;
} Longs;
typedef struct {
    double a, b;
} Doubles;
typedef struct {
    double a;
    long b;
} Mixed;
typedef struct {
    float a, b, c;
} Floats;
typedef struct {
    long a, b, c, d;
} Large;

// Each passes its argument through Java, and adds one.
#define THROUGH(Type)                                     \
    Type through_##Type(Type (*java)(Type), Type value) { \
        Type result = java(value);                        \
        result.a += 1;                                    \
        return result;                                    \
    }
THROUGH(Longs)
THROUGH(Doubles)
THROUGH(Mixed)
THROUGH(Floats)
THROUGH(Large)

float spill(signed char a, short b, int c, long d, long e, long f, long g, float h, double i, double j, double k,
            double l, double m, double n, double o, float p) {
    return (float)((double)(a + b + c + d + e + f + 100 * g) + h + i + j + k + l + m + n + o) + 1000 * p;
}

int fail_with(int error, int *marks) {
    marks[0] = marks[1] + 1;
    errno = error;
    return -1;
}

static void *run(void *java) {
    ((void (*)(float))java)(1.5F);
    return NULL;
}

void on_own_thread(void *java) {
    pthread_t thread;
    pthread_create(&thread, NULL, run, java);
    pthread_join(thread, NULL);
}
