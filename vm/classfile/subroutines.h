// Removes jsr and ret, by giving every call of a subroutine its own copy.
#pragma once

#include "vm/classfile/body.h"

// Drops unreachable code too. The aconst_null that stands for a return address, and the goto that stands for a ret,
// keep their bcis; `second` is the ret's local in the goto. The aconst_null is followed by the goto into the
// subroutine, and that by the instruction to which the subroutine returns.
// Returns false if a subroutine is recursive, a ret is outside any, or the copies grow too large.
bool subroutines_copy(Body *body, Error *err);
