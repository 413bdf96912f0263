// The two versions that a trace carries in `meta`.
#pragma once

enum {
    // Raised when the tables or the chunk encoding change. The analyzer opens every released format.
    TRACE_FORMAT_VERSION = 1,
    // Raised when a change alters ticks, schedules, the VM's own allocations or the inputs it asks for.
    // Replay refuses a trace of any other.
    TRACE_EXECUTION_VERSION = 1,
    // SQLite's `application_id` for a trace: "TNUR".
    TRACE_APPLICATION_ID = 0x544e5552,
};
