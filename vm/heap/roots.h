// The roots as the collectors need them: each slot is shown exactly once, so a visitor may update it.
#pragma once

#include "vm/heap/walk.h"

// The slots of threads, locks and the VM. Those of classes and loaders are in metadata.h.
void roots_walk_slots(Heap *heap, RootWalker *walker);
// The slots that keep nothing alive: of inflated monitors, and of shelved threads and pooled strings (all, or the young
// ones).
void roots_visit_weak(Heap *heap, bool all, RootVisitor *visitor);
