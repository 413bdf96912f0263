// Calling the program's `main`, in whichever of its forms the launcher's helper has found.
#pragma once

#include "vm/model/vm.h"

// `cls` is initialized, and LauncherHelper.checkAndLoadMain has accepted it. May leave an exception pending.
void main_method_call(Thread *t, Class *cls, Handle arguments);
