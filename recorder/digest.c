#include "recorder/digest.h"

#include "support/fatal.h"
#include "support/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

struct Digest {
    XXH3_state_t *columns[STREAM_COUNT][STREAM_MAX_COLUMNS]; // NULL until a value is added
};

Digest *digest_create(void) { return NEW(Digest); }

void digest_free(Digest *digest) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        for (int column = 0; column < STREAM_MAX_COLUMNS; column++) XXH3_freeState(digest->columns[stream][column]);
    }
    free(digest);
}

void digest_add(Digest *digest, StreamId stream, int column, const uint64_t *values, size_t count) {
    XXH3_state_t **state = &digest->columns[stream][column];
    if (!*state) {
        *state = XXH3_createState();
        if (!*state) fatal("out of memory for the digest");
        XXH3_64bits_reset(*state);
    }
    XXH3_64bits_update(*state, values, count * sizeof *values);
}

DigestText digest_text(const Digest *digest) {
    uint64_t hash = 0;
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        for (int column = 0; column < STREAM_MAX_COLUMNS; column++) {
            const XXH3_state_t *state = digest->columns[stream][column];
            if (!state) continue;
            uint64_t part[] = {(uint64_t)stream, (uint64_t)column, XXH3_64bits_digest(state)};
            hash = XXH3_64bits_withSeed(part, sizeof part, hash);
        }
    }
    DigestText text;
    snprintf(text.hex, sizeof text.hex, "%016" PRIx64, hash);
    return text;
}
