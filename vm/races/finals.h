// The guarantee of final fields (JLS 17.5): once a constructor has returned, whoever reads one sees its value, and what
// was written by then to the objects that it leads to, however the object was handed over.
#pragma once

#include "vm/races/shadows.h"

// The thread sets a final field.
void finals_set(Races *races, const ThreadRaces *own, const Object *object);
// A constructor of the object returns.
void finals_freeze(Races *races, const ThreadRaces *own, const Object *object);
// The thread reads a final field. False if it got hold of the object too early for the guarantee.
bool finals_read(Races *races, const ThreadRaces *own, const Object *object, const Field *field);

static inline bool finals_cover(const Shadow *shadow, const Access *write) { return write->time <= shadow->sealed; }
