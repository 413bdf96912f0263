// The JDK's classes that a call in a copy needs, and that the run has not loaded by then. They come from the JDK that
// was recorded, or if that is gone, from later in the trace.
#pragma once

#include "vm/debugger/engine/debugger.h"
#include "vm/host/host.h"

// As host_image_class. If neither has it, the copy fails.
bool spare_class_find(Debugger *d, const char *name, HostClassFile *found);
