// What the processes of a debugging session say to each other. The broker, outside the sandbox, has a socket to each
// sealed replay. Only one replay runs at a time: it speaks, and the broker replies where this list says so.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The ways to say how far a run has come. Each only grows.
typedef enum { IN_TICKS, IN_OBJECTS, IN_COLLECTIONS, IN_BYTES_PRINTED, PROGRESS_MEASURES } Progress;

// The numbers of each are in brackets.
typedef enum {
    MESSAGE_HELLO,    // [process id]: the first from a new process
    MESSAGE_SAY,      // text or packets for the user
    MESSAGE_PRINT,    // [stream, bytes printed before, tick]: the program's output, or none to say how far it is
    MESSAGE_SOURCES,  // a folder or an archive that may hold sources
    MESSAGE_LIST,     // [first line, last line, marked line]: show "module/a/b/File.java", whose module may be ""
    MESSAGE_LISTEN,   // YES has the user's next line or packet. COMPLETE may come first, any number of times
    MESSAGE_WORDS,    // after COMPLETE: a line for each completion
    MESSAGE_POLL,     // YES if the user wants attention, else NO
    MESSAGE_SEEK,     // YES [tick, bytes printed by then] for the first printing of a text, or NO
    MESSAGE_SNAPSHOT, // [each Progress, first tick, last tick]: NO if there is one between those ticks, else FORK
    MESSAGE_COPY,     // FORK; the copy then runs until it answers, as for ASK
    MESSAGE_ASK,      // for the copy. YES has its answer, and NO says that it is gone
    MESSAGE_DROP,     // ends the copy
    MESSAGE_SCOUT,    // [Progress, value]: an errand for a fork of the last snapshot below that. Replies as for ASK
    MESSAGE_MOVE,     // the same, but the fork takes the sender's place
    MESSAGE_ANSWER,   // to the process that asked. For a copy, YES has the next question
    MESSAGE_QUIT,

    // From the broker.
    MESSAGE_YES,
    MESSAGE_NO,
    MESSAGE_FORK,     // the new process's socket follows. A snapshot's fork gets its errand there, in a YES
    MESSAGE_COMPLETE, // the line up to the cursor
    MESSAGE_KINDS,
} MessageKind;

// The characters that a word which is being completed starts after.
#define WORD_BREAKS " ()[]=<>!&|+*/%,"

enum { MESSAGE_NUMBERS = PROGRESS_MEASURES + 2, MESSAGE_SIZE_LIMIT = 1 << 28 };
// A replay's socket has one of these two numbers, and that of its next fork the other.
enum { FIRST_CHANNEL = 3, SECOND_CHANNEL };

typedef struct {
    MessageKind kind;
    uint64_t numbers[MESSAGE_NUMBERS];
    const uint8_t *bytes;
    size_t size;
} Message;

// All fail if the other side has gone. These two also serve other sockets.
bool bytes_write(int socket, const void *bytes, size_t size);
bool bytes_read(int socket, void *bytes, size_t size);

bool message_send(int channel, const Message *message);
// Also fails for one that is malformed. A NUL follows its bytes, which message_free releases.
bool message_receive(int channel, Message *message);
void message_free(Message *message);

bool descriptor_send(int channel, int descriptor);
// -1 on failure.
int descriptor_receive(int channel);
