// A string that is built by printing to it.
#pragma once

#include <stdio.h>

typedef struct {
    FILE *file;
    char *text;
    size_t length;
} TextStream;

// The stream must not move until it is closed.
FILE *text_stream_open(TextStream *stream);
// Returns all that was printed. The caller frees it.
char *text_stream_close(TextStream *stream);
