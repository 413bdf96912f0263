// The program's output, which many processes may compute. It is printed once, and kept for `goto output:`.
#pragma once

#include "vm/debugger/link/message.h"

enum { TRANSCRIPT_LIMIT = 256 << 20 }; // bytes of memory; later output is printed, but cannot be sought

typedef struct {
    size_t end;             // in the text of its stream
    uint64_t tick, printed; // the second counts both streams
} Write;

// Starts zeroed.
typedef struct {
    uint64_t printed, kept_bytes;
    struct {
        uint8_t *text; // growable arrays
        Write *writes;
        size_t searched; // no match of `sought` starts before this
    } streams[2];
    char *sought;
} Transcript;

// Takes a MESSAGE_PRINT, and ignores it unless it is the next.
void transcript_add(Transcript *transcript, const Message *print);
// The write that completed the first printing of `text`, or NULL.
const Write *transcript_seek(Transcript *transcript, const char *text);
void transcript_free(Transcript *transcript);
