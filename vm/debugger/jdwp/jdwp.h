// The replay as a JVM that an IDE can attach to, by the Java Debug Wire Protocol.
#pragma once

#include "vm/debugger/engine/debugger.h"
#include "vm/options/places.h"

// It lasts as long as the process. The caller keeps `first_place`, which may be PLACE_NONE.
Face *jdwp_open(const Place *first_place);
