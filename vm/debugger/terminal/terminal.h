// The debugger's commands, as typed in a terminal or read from stdin.
#pragma once

#include "vm/debugger/engine/debugger.h"
#include "vm/options/places.h"

// It lasts as long as the process. The caller keeps `first_place`, which may be PLACE_NONE.
Face *terminal_open(const Place *first_place);
