// Where java.lang.foreign wants the arguments and the results of a call, in x86-64's System V convention.
// To libffi, every such function takes six words, eight doubles, and then the words of its stack.
#pragma once

#include "vm/foreign/state.h"

// Indexes into an array of words. C's arguments are those from PLACE_ARGUMENTS on.
enum {
    PLACE_FUNCTION,
    PLACE_RESULT_BUFFER,
    PLACE_ERRNO,
    PLACE_IGNORED,
    PLACE_ARGUMENTS,
    PLACE_DOUBLES = PLACE_ARGUMENTS + 6,
    PLACE_STACK = PLACE_DOUBLES + 8,
    PLACE_LIMIT = PLACE_STACK + MAX_PARAMETER_SLOTS,
    PLACE_OFFSET = PLACE_LIMIT, // no place: it is added to the previous parameter, which is an array or null
};

enum { MOST_RESULTS = 2, RESULT_BUFFER_SIZE = 32 };

typedef struct Registers {
    const CSignature *signature;
    uint32_t argument_words; // of C's
    uint32_t result_count;
    struct {
        uint32_t word;   // of C's result
        uint32_t offset; // in the buffer, which Java uses if there are two
    } results[MOST_RESULTS];
    uint32_t count;
    uint16_t places[]; // for each parameter of Java's
} Registers;

// From two arrays of VMStorage. The caller frees it. NULL with an exception pending; only then may it collect.
Registers *registers_read(Thread *t, const Object *argument_places, const Object *result_places);
