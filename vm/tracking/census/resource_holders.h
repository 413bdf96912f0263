// Who holds what is not heap. A resource belongs to the newest reachable object that has its address or number. If that
// is the action of a Cleaner, it belongs to the object that the Cleaner watches, and only waits once that is dead.
#pragma once

#include "vm/tracking/census/holders.h"

typedef struct ResourceHolding ResourceHolding;

// Marks the holders that it charges as wanted. Returns a hash map, or NULL.
ResourceHolding *resource_holders_charge(const Tree *tree, Holder *holders);
// Once the holders have their ids. Frees `holdings`.
void resource_holders_write(Tracker *tracker, ResourceHolding *holdings, const Holder *holders, uint32_t census);
