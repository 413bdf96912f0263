// Waiting for the outside: the scheduler's one blocking call, and the signals that it reports.
#pragma once

#include "vm/host/host.h"

#include <poll.h>

typedef enum {
    HOST_WAIT_DESCRIPTOR, // until `events` (POLLIN, POLLOUT), an error or a hang-up shows on descriptor `id`
    HOST_WAIT_CHILD,      // until child process `id` has ended; it is not reaped
    HOST_WAIT_C_THREAD,   // until C thread `id` has an event
} HostWaitKind;

typedef struct {
    HostWaitKind kind;
    int32_t id;
    uint16_t events;
    uint16_t ready; // set by host_poll: not 0 if the wait is over. A descriptor that has been closed is ready.
} HostWait;

#define HOST_FOREVER INT64_C(-1)

// No program can catch this number. It says that host_c_thread_arrived has something.
enum { HOST_SIGNAL_C_THREAD = 62 };

typedef struct {
    int64_t idle_nanos;  // real time spent waiting: 0 if the timeout was 0, and exactly the timeout if that ran out
    int32_t ready_count; // waits that are over
    uint64_t signals;    // bit N - 1 is set if signal N was caught since the previous poll
} HostPollResult;

// Waits until one of `waits` is over, a caught signal arrives, or the timeout runs out; never returns earlier.
// With no waits and a timeout of 0 it only looks for signals, makes no system call, and logs two bytes: cheap enough
// for the end of every quantum. A replay returns at once.
HostPollResult host_poll(Host *host, HostWait *waits, size_t count, int64_t timeout_nanos);

// The values are those of jdk.internal.misc.Signal.
typedef enum { HOST_SIGNAL_DEFAULT, HOST_SIGNAL_IGNORE, HOST_SIGNAL_CATCH } HostSignalAction;

// Returns the previous action. As on HotSpot, a shutdown signal that was ignored at start (under nohup) stays ignored,
// and those that report faults cannot be changed.
int32_t host_signal_set(Host *host, int32_t signal, HostSignalAction action);
// Sends a signal to this process.
void host_signal_raise(Host *host, int32_t signal);
// The number of "INT", or -1.
int32_t host_signal_number(const char *name);
