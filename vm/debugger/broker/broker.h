// The debugger's side outside the sandbox. It owns the user's terminal or socket, the sources and the snapshots, and
// passes messages between the replay's processes. It understands no Java, and trusts nothing that they send.
#pragma once

#include "vm/debugger/broker/processes.h"
#include "vm/debugger/broker/user.h"

typedef struct {
    User *user; // which it closes
    uint64_t snapshot_budget;
    StringList source_path;
    ReplayMain *replay; // runs in the first process
    void *context;
} BrokerSetup;

// Serves until the user leaves. Prints its own errors, and returns the status to exit with.
int broker_run(const BrokerSetup *setup);
