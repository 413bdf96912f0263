// Serving the JDK's attach API, in version 1 of HotSpot's protocol, on the thread "Attach Listener".
#pragma once

#include "vm/model/vm.h"

// Lets processes attach, as far as the flags do. Never collects.
void attach_allow(Vm *vm);
// A process has connected. Starts the thread if need be, and so may run Java code and leave an exception pending.
void attach_wake_listener(Thread *t);
