// Private to vm/host: the state of a Host, and the means by which one function serves all three modes.
//
// A call is logged as its id, its result as a zigzag varint, and whatever the function then passes to door_bytes,
// door_numbers or door_blob. Each of those writes what it is given when recording, and fills it in when replaying.
// The log is untrusted, so every result and length has a limit.
#pragma once

#include "vm/host/calls.h"
#include "vm/host/clock.h"
#include "vm/host/descriptors.h"
#include "vm/host/files.h"
#include "vm/host/host.h"
#include "vm/host/native_memory.h"
#include "vm/host/paged_files.h"
#include "vm/host/windows.h"

#include <dirent.h>
#include <errno.h>
#include <poll.h>
#include <time.h>

enum { STREAM_COUNT = 3 };

typedef struct {
    bool open;
    bool nonblocking;  // as Java sees it
    bool lacks_writer; // a FIFO whose opening is not over
    int32_t stream;    // HOST_STDOUT or HOST_STDERR if it leads there, else 0
    // The rest is unused in a replay.
    int os;
    bool poll_first;  // a read could block, or report the end before the first writer has come
    bool stamped;     // a write changes the time of a file
    DIR *directory;   // owns `os` if set
    size_t poll_slot; // where poll.c last put it in a set
    bool capped;      // reading ends at `cap`
    int64_t cap;
} Descriptor;

// Where the bytes for stdout or stderr go. Unused in a replay.
typedef struct {
    int os;
    bool may_block;
    bool stalled;            // a write has given up on the reader before
    bool writer_waits;       // a Java thread has more to write
    bool abandoned;          // Java has closed the stream, and `os` is a copy for as long as children need it
    int relay_in, relay_out; // the ends of the children's pipe, or -1
    uint8_t *backlog;        // growable: counts as printed, but the reader has not taken it
    uint8_t *unlogged;       // growable: from children
} Outlet;

typedef struct {
    int64_t real, java; // nanoseconds since 1970
} ClockReading;

typedef struct {
    HostClock program;
    bool is_real;
    bool has_news;      // a call has been made since the latest step
    int64_t work_nanos; // of those calls
    // The rest is unused in a replay.
    bool is_turning;        // real, at the next step
    int64_t first_stamp;    // the earliest time that a file changed during the run can have
    int64_t latest_reading; // of the monotonic clock
    int64_t patience;       // nanoseconds
} WorldClock;

typedef struct {
    ClockReading *readings; // growable, in order; NULL unless the run is dated and live
    int64_t unsettled_jump; // when Java's clock jumped, if the kernel's may not have got there yet; else 0
    struct {
        int64_t key;
        bool value;
    } * assigned; // set: the times that the program gave to files
} FileClock;

// The accesses to shared memory.
typedef struct {
    int64_t count;   // since the latest one that was logged
    bool knows_next; // in a replay: the log has said at which count the next one comes
    int64_t next;
    const uint8_t *faulted; // the place in a copy where the latest one faulted, if no call has been made since
    uint64_t faulted_size;
    uint64_t copied_bytes;
} SharedAccesses;

typedef struct {
    PagedFile **files; // growable
    size_t changeable_count;
    uint64_t changes;
    uint32_t polls;
} PagedFiles;

// Unused in a replay.
typedef struct {
    bool is_allowed;
    char *path; // of the socket, or NULL until that is open
    int os;
} AttachSocket;

struct Host {
    HostMode mode;
    HostLog log;
    Rules rules;
    HostStandIn stand_in; // zero unless it is detached
    bool has_stopped;
    Call call;             // in progress
    uint8_t next_id;       // that door_peek has taken from the log, or 0
    uint8_t *partial_blob; // being read from the log, which may end first
    struct JdkImage *image;
    struct {
        char *key;
        const char *value;
    } * packages;            // map: the module of each package that was asked for, or NULL
    void **kept;             // growable: results that live as long as the Host
    Descriptor *descriptors; // growable
    DescriptorWatcher descriptor_watcher;
    NativeMemory memory;
    WorldClock clock;
    FileClock file_clock;
    SharedAccesses shared_accesses;
    Windows windows;
    PagedFiles paged;
    AttachSocket attach;
    struct CCode *c_code;             // NULL until a library is loaded
    bool relays_own_stdout;           // live: the OS's descriptor 1 is a relay, for what libraries print
    bool relaying;                    // a child or a library has been given stdout or stderr
    bool streams_merged;              // stdout and stderr are one file
    Outlet outlets[STREAM_COUNT];     // by stream
    struct ZipStream **zip_streams;   // growable; NULL where free
    int64_t *free_zip_handles;        // growable
    bool echo_changed, echo_at_start; // of the terminal
};

// The result of a call. `live` is evaluated unless replaying, and fails as a system call does, with -1 and errno.
// The value is a negated errno, or lies in 0..limit.
#define DOOR(host, name, limit, live) \
    (door_enter(host, CALL_##name) ? door_log_result(host, (live)) : door_replay_result(host, (int64_t)(limit)))
// For a call whose only success is 0.
#define DOOR_STATUS(host, name, live) ((int32_t)DOOR(host, name, 0, live))
// For a call that makes a descriptor: `live` gives the OS's, and the value is Tenure's.
#define DOOR_DESCRIPTOR(host, name, live) door_descriptor(host, door_enter(host, CALL_##name) ? (live) : -1)
// For a call that answers with text: `live` gives an allocated string, or NULL and errno. The value is 0, with *text
// for the caller to free, or a negated errno, with *text NULL.
#define DOOR_TEXT(host, name, text, live) door_text(host, door_enter(host, CALL_##name) ? (live) : NULL, text)

enum { DOOR_BLOB_LIMIT = 1 << 30 };

static inline bool door_is_live(const Host *host) { return host->mode != HOST_REPLAY; }
// Live: an address that Java or C has given as a number.
static inline void *pointer_at(uint64_t address) {
    return (void *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}
// Fails in the manner of a system call.
static inline int door_fail(int error) {
    errno = error;
    return -1;
}

// Begins a call, and returns whether to make it for real.
bool door_enter(Host *host, Call call);
// Begins an entry of the log that is no call of the program's.
void door_interject(Host *host, Call call);
// In a replay: the id of the next entry, or 0 at the end. What follows that id may be read at once.
uint8_t door_peek(Host *host);
int64_t door_log_result(Host *host, int64_t result);
int64_t door_replay_result(Host *host, int64_t limit);
int32_t door_descriptor(Host *host, int os);
int32_t door_text(Host *host, char *live, char **text);

void door_bytes(Host *host, void *bytes, size_t size);
// `fields` is an int64_t, or a struct or array of nothing else.
void door_numbers(Host *host, void *fields, size_t size);
// Returns `live`, or in a replay a new block of `size` bytes and a NUL. Memory is taken only as the log delivers.
void *door_blob(Host *host, void *live, size_t size);
// Logs the bytes that a call put in `buffer`, if `count` is not a failure, and returns `count`.
int64_t door_filled(Host *host, void *buffer, int64_t count);
// Ends a replay whose log holds something that no recording can.
void door_require(Host *host, bool plausible);

// ---- descriptors.c

void descriptors_open_standard(Host *host);
void descriptors_close_all(Host *host);
// NULL if `fd` is not open. The pointer is valid until a descriptor is added.
Descriptor *descriptor_find(const Host *host, int32_t fd);
// The OS's descriptor: -1, which the OS refuses, if `fd` is not open. AT_FDCWD stands for itself.
int descriptor_os(const Host *host, int32_t fd);
int32_t descriptor_add(Host *host, int os);
// Live: keeps the OS from giving out the numbers that Java's descriptors have now.
void descriptors_reserve_numbers(const Host *host);
// Around a live call on a descriptor that may be shared with other processes, and so cannot be made non-blocking. If
// the call has to wait, it is cut short, and descriptor_attempted turns its result into a failure with EAGAIN.
void descriptor_attempt(const Descriptor *descriptor);
int64_t descriptor_attempted(const Descriptor *descriptor, int64_t result);
#define WITHOUT_WAITING(descriptor, live) (descriptor_attempt(descriptor), descriptor_attempted(descriptor, live))

// ---- clock.c

int64_t os_nanos(clockid_t clock);
// May wait, for a few seconds in all.
void clock_before_call(Host *host, CallKind kind);
// Before a call that stamps a file only for some arguments.
void clock_before_change(Host *host);
// The program has to do with another process.
void clock_meet_process(Host *host);
// The process is a copy of one that has stood still for a while.
void clock_resume_after_fork(Host *host);
// A call has moved that many bytes, unless it failed.
void clock_count_bytes(Host *host, int64_t count);

// ---- file_clock.c

// Returns false for a time that is centuries away.
bool time_to_nanos(HostTime time, int64_t *nanos);
// For a new HostClock.
void file_clock_reset(Host *host);
// Before a call that may stamp a file. If Java's clock has jumped, it waits for a tick of the kernel's.
void file_clock_before_change(Host *host);
// Notes a time that the program gives to a file, and so must read back unchanged.
void file_clock_assigned(Host *host, HostTime time);
// A file's time as Java is to see it.
HostTime file_clock_show(Host *host, HostTime time);

// ---- streams.c

void streams_open(Host *host);
void streams_close(Host *host);
// As host_write, for a descriptor that leads to a stream.
int64_t stream_write(Host *host, const Descriptor *descriptor, const uint8_t *bytes, size_t size);
// Takes all the bytes, and keeps for later what a blocked reader does not take.
void stream_print(Host *host, int32_t stream, const uint8_t *bytes, size_t size);
// Before any descriptor is closed or replaced.
void stream_release(Host *host, const Descriptor *descriptor);
// Passes on what children have written, as far as that needs no waiting.
void streams_pump(Host *host);
// What must happen before streams_pump can do more. The descriptor may be -1.
struct pollfd stream_awaits(const Host *host, int32_t stream);
// Live: what a child gets in place of `descriptor`, for the caller to close, or -1 and errno.
int relay_open(Host *host, const Descriptor *descriptor);
// Takes all that children have written, even if it cannot be passed on yet.
void relay_collect(Host *host);
// Pumps, and logs or replays all that was taken from children since the previous time.
void relay_log(Host *host);
// From here on, what libraries print on stdout is relayed like a child's, unless that is a terminal.
void relay_own_stdout(Host *host);
// Empties the C library's buffer, and then as relay_log.
void relay_flush_own_stdout(Host *host);

// ---- sharing.c

void sharing_before_call(Host *host, Call call);
void sharing_before_open(Host *host, int at, const char *path, int flags);

// ---- signals.c, all live

void signals_open(void);
void signals_reopen_after_fork(void);
void signals_close(void);
// Readable once a caught signal has come or a child has ended, until signals_clear_wakeup.
int signals_wakeup_descriptor(void);
void signals_clear_wakeup(void);
// Has host_poll report a signal of Tenure's own.
void signals_catch(int signal);
// Any thread and any handler may call these two. The second makes HOST_SIGNAL_C_THREAD pending.
void signals_wake_poll(void);
void signals_note_c_thread(void);
uint64_t signals_take(void);
bool signals_are_pending(void);
// Whether SIGHUP, SIGINT or SIGTERM has ever been caught.
bool signals_asked_to_end(void);
// Makes a system call that waits fail with EINTR after at most that time, until it is called with 0. Keeps errno.
void signals_interrupt_every(int32_t millis);

// ---- attach.c, all live

// Takes the caught signals, less a SIGQUIT that asks for the attach socket, which it opens.
uint64_t attach_take_signals(Host *host);
void attach_close(Host *host);

// ---- native_memory.c and mappings.c

void native_memory_open(Host *host);
void native_memory_close(Host *host);
// Enlarges what memory_reserve returned, which may move.
uint8_t *reservation_grow(uint8_t *start, uint64_t size, uint64_t new_size);
// Moves the real memory to the addresses that Java sees, and makes all of it shared. Returns 0 or fails.
int32_t native_memory_share(Host *host);
// Live: moves a result of mmap to an address that is free. Returns 0, or -1 and errno.
int os_move_mapping(uint8_t **start, uint64_t size, uint64_t address);
// Live: moves each to its address.
void mappings_share(Host *host);
void mappings_open(Host *host);
void mappings_close(Host *host);
// Bounds the memory that mappings take. No pointer into one may be held.
void mappings_trim(Host *host);

// ---- others

void c_code_close(Host *host);
// Live.
bool c_thread_has_event(const Host *host, int32_t thread);
void zip_streams_close_all(Host *host);
void terminal_restore(Host *host);
static inline bool os_same_file(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}
// The descriptor of this process that `path` is another name for, as /dev/stdout is for 1, or -1.
int os_descriptor_named(const char *path);
// Live: the target of a symbolic link, for the caller to free, or NULL and errno.
char *os_read_link(const char *path);
// The OS's descriptors of the outputs outside the log, as a growable array.
const int *outputs_unlogged(void);
