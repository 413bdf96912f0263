#include "support/fatal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/error.h"

static const char *program_name = "tenure";
static int failure_status = EXIT_TENURE_FAILURE;
static void (*pending_cleanup)(void);

void fatal_set_program(const char *name, int exit_status) {
    program_name = name;
    failure_status = exit_status;
}

void fatal_set_cleanup(void (*cleanup)(void)) { pending_cleanup = cleanup; }

void fatal_assertion(const char *file, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: internal error at %s:%d: ", program_name, file, line);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    abort();
}

void fatal(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: ", program_name);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    void (*cleanup)(void) = pending_cleanup;
    pending_cleanup = NULL;
    if (cleanup) cleanup();
    fflush(NULL);
    _exit(failure_status);
}
