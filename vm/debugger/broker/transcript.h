// The program's output, which many processes may compute, and scouts ahead of the user. Each byte is shown once, when
// the user has come past it, and is kept for `goto output:`.
#pragma once

#include "vm/debugger/link/message.h"

enum { TRANSCRIPT_LIMIT = 256 << 20 }; // bytes of memory; later output is shown at once, and cannot be sought

typedef struct {
    size_t start, end;      // in the text of its stream
    uint64_t tick, printed; // the second counts both streams, and this write
    bool is_error;
} Write;

// Starts zeroed.
typedef struct {
    uint64_t printed, kept_bytes;
    Write *writes; // growable array
    size_t shown;  // of those
    struct {
        uint8_t *text;   // growable array
        size_t searched; // no match of `sought` starts before this
    } streams[2];
    char *sought;
} Transcript;

// Takes a MESSAGE_PRINT, and ignores it unless it is the next.
void transcript_add(Transcript *transcript, const Message *print);
// Shows the first so many bytes, as far as they are new.
void transcript_show(Transcript *transcript, uint64_t printed);
// The write that completed the first printing of `text`, or NULL.
const Write *transcript_seek(Transcript *transcript, const char *text);
void transcript_free(Transcript *transcript);
