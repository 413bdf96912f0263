// The table `retention`: what holds the objects of the contexts with the most live bytes.
#pragma once

#include "vm/tracking/census/tree.h"

// While the program is running, it does nothing unless the reachable heap has grown several times over since it last
// wrote.
void retention_after_census(const Tree *tree, uint64_t reachable_bytes, CensusMoment moment);
// `holders` are as reachable_holders gives them, and `gc` is 0 at exit.
void retention_write(Tracker *tracker, const uint32_t *holders, uint64_t gc);
