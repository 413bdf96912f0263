// Private to vm/host: the signals by which the processor, or abort, reports a fault. All of it is live.
#pragma once

#include <stdbool.h>

// From here on, faults go to the functions below, and those that neither wants to whoever had them before.
void faults_catch(void);
// For a thread that may have come with any mask.
void faults_unblock(void);
// Returns false if the operation touched memory that is not there, and was cut short. It must take no lock.
bool faults_spare(void (*operation)(void *context), void *context);
// The handler sees every other fault, on the thread that met it. It returns only if the fault is none of its business.
void faults_set_handler(void (*handler)(int signal));
