// The one translation unit that holds stb_ds's code. Its hashes shift into the sign bit, so it is built without UBSan.
#define STB_DS_IMPLEMENTATION
#include "schemas/support/containers.h"
