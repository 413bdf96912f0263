// A look behind the door. It is a file apart, since the door's private names clash with the recorder's.
#pragma once

#include "vm/host/host.h"

// Whether the entry that it is reading holds something that C did.
bool host_is_reading_of_c(const Host *host);
