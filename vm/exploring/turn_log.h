// Counts each thread's accesses as a script does, and writes down the turns of a run. A thread that is preempted
// between two accesses counts as preempted before the second. Nothing here collects or switches threads.
#pragma once

#include "schemas/words.h"
#include "vm/exploring/run_report.h"
#include "vm/model/vm.h"

// Starts zeroed.
typedef struct {
    struct {
        uint64_t key; // a thread's id, and an access's key
        uint32_t value;
    } * visits;                  // hash map
    struct TurnTaker *by_thread; // growable array, by id
    Turn *turns;                 // growable array
    bool has_access;             // the current turn has come to one
} TurnLog;

// The thread is before an access. Returns how many with that key it has come to, this one included.
uint32_t turn_log_visit(TurnLog *log, Thread *t, uint32_t key);
// Now it makes that access.
void turn_log_pass(TurnLog *log, Thread *t);
void turn_log_switch(TurnLog *log, Thread *from, Thread *to, SwitchReason reason);

void turn_log_report(const TurnLog *log, RunReport *report);
void turn_log_free(TurnLog *log);
