// The two versions that a trace carries in `meta`.
#pragma once

enum {
    // Raised when the tables or the chunk encoding change. The analyzer opens every released format.
    // A packed table (tables.h) that an older format lacks is simply empty there.
    TRACE_FORMAT_VERSION = 2,
    // Raised when the way that a trace states its settings changes. A replay takes any version up to its own.
    // A change to ticks, schedules, the VM's own allocations or the inputs it asks for is a rule instead: see rules.h.
    TRACE_EXECUTION_VERSION = 2,
    // SQLite's `application_id` for a trace: "TNUR".
    TRACE_APPLICATION_ID = 0x544e5552,
    // And for a snapshot (snapshot.h): "TNUS". Its `format_version` is that of its trace.
    SNAPSHOT_APPLICATION_ID = 0x544e5553,
};
