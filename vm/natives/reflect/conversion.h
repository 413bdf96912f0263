// The conversions that reflection applies to arguments and array elements. Each returns false with
// IllegalArgumentException pending, and collects only then.
#pragma once

#include "vm/model/vm.h"

// An identity or widening primitive conversion (JLS 5.1.2), in place.
bool convert_widening(Thread *t, BasicType from, BasicType to, Value *value);
// Unboxing, then the same.
bool convert_unboxing(Thread *t, const Object *box, BasicType to, Value *value);
bool throw_argument_mismatch(Thread *t);
