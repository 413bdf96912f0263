// What reports and traces call a thread.
#pragma once

#include "vm/model/vm.h"

// Its name; for a virtual thread that has none, "VirtualThread#" and its Java id. The caller frees it.
char *thread_name(const Thread *t);
