#include "tests/foreign/host_state.h"

#include "vm/host/door.h"

bool host_is_reading_of_c(const Host *host) {
    return (host->call >= CALL_C_START && host->call <= CALL_C_DESCRIPTOR) || host->call == CALL_MEMORY_CHANGE;
}
