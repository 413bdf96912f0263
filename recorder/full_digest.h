// The full digest: a hash of the digest and of all that the tracker adds to it. That is each object's stack, context,
// fate, lifetime and escape, the contexts and waits of locks, and the tables of collections and occupancy.
//
// The ids of sites, methods and stacks depend on when code is translated, so it takes what they stand for instead.
// Contexts are numbered as the program first uses them. Their ids count, and once, what each stands for.
#pragma once

#include "recorder/digest.h"
#include "recorder/ring.h"
#include "schemas/datum.h"
#include "schemas/tables.h"

typedef struct FullDigest FullDigest;

FullDigest *full_digest_create(void);
void full_digest_free(FullDigest *digest);
// A row must come before the events that refer to it. Otherwise tables and streams may be interleaved in any way.
void full_digest_add_row(FullDigest *digest, TableId table, const Datum *values, size_t count);
void full_digest_add_batch(FullDigest *digest, const Batch *batch);
DigestText full_digest_text(const FullDigest *digest, DigestText replayed);
