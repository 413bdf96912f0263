// Running the program, as the `java` launcher does.
#pragma once

#include "vm/model/vm.h"

// Runs `main`, waits for the other threads, runs the shutdown hooks, and returns the exit status.
int launch_program(Thread *t);
