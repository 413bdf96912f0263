// The life of java.lang.Thread objects. All of these run Java code.
#pragma once

#include "vm/model/vm.h"

// Makes the system and main thread groups, and the main thread's object. False with an exception pending.
bool java_thread_attach_main(Thread *t);
// After `main` has returned or thrown: reports a pending exception as uncaught, ends the thread as Java sees it, and
// waits until only daemon threads are left. `t` can then run Java code again, as the thread "DestroyJavaVM".
void java_thread_finish_main(Thread *t);
