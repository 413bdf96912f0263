// The digest of a run: a hash of every replayed column, which does not depend on how the rows fell into chunks.
#pragma once

#include "schemas/events.h"

#include <stddef.h>

typedef struct Digest Digest;

typedef struct {
    char hex[17];
} DigestText;

Digest *digest_create(void);
void digest_free(Digest *digest);
void digest_add(Digest *digest, StreamId stream, int column, const uint64_t *values, size_t count);
DigestText digest_text(const Digest *digest);
