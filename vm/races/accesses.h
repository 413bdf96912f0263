// Checks each access against the earlier ones to its variable, and follows the edges of those that are atomic.
#pragma once

#include "vm/model/probes.h"

// Sets the probes.
void accesses_listen(Probes *probes);
