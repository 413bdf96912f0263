// Follows the larger holders from census to census, and writes their rows.
#pragma once

#include "vm/tracking/census/holders.h"

typedef struct {
    uint64_t key; // of its steps
    uint32_t id;
    uint32_t census; // the latest that found it
    uint32_t instances;
    Holding holding;     // in its latest row
    uint64_t peak_bytes; // metaspace included
} Account;

// Starts zeroed.
typedef struct {
    Account *accounts; // hash map
} Ledger;

typedef struct {
    uint32_t id;
    uint64_t recent_object; // the id of the first object that counts as recent
} CensusMark;

// Returns whether some holder has grown markedly since the previous census.
bool ledger_enter(Ledger *ledger, const Tree *tree, Holder *holders, CensusMark census);
void ledger_free(Ledger *ledger);
