// The hash of a map's keys, other than strings. stb_ds's own shifts bytes into the sign of an int, which is undefined,
// and then loses the upper half of an eight-byte key.
#include "support/containers.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

size_t stbds_hash_bytes(void *p, size_t len, size_t seed) { return XXH3_64bits_withSeed(p, len, seed); }
