#include "schemas/words.h"

#include "support/fatal.h"

#include <stddef.h>

#define AS_WORD(name, word) word,
#define DEFINE_WORDS(Type, name, LIST)                        \
    const char *name##_word(uint64_t value) {                 \
        static const char *const words[] = {LIST(AS_WORD)};   \
        return value < COUNT_OF(words) ? words[value] : NULL; \
    }
WORD_LISTS(DEFINE_WORDS)
