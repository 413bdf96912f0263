// The one translation unit that holds stb_ds's code.
#include "support/containers.h"

// The library has no setting for its hash, so the linker puts the one of container_hash.c in its place.
#pragma weak stbds_hash_bytes

#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>
