// Running the program, as the `java` launcher does.
#pragma once

#include "vm/model/vm.h"

// Runs `main`, waits for the other threads, runs the shutdown hooks, and returns the exit status.
// It keeps *progress up to date, since it may not return.
typedef enum { MAIN_CLASS_NOT_SOUGHT, MAIN_CLASS_SOUGHT, MAIN_CLASS_FOUND } LaunchProgress;
int launch_program(Thread *t, LaunchProgress *progress);
