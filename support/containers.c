// The one translation unit that holds stb_ds's code. Its hashes shift into the sign bit, so UBSan lets that pass.
#define STB_DS_IMPLEMENTATION
#include "support/containers.h"
