// Other people's native code, behind the door. Live, it really runs; all that it asks of Java comes out as an event,
// and all that the VM reads of its memory is logged. A replay has the events and those bytes, and runs none of it.
// See host.h for the conventions. Everything here needs host_c_start first, unless it says otherwise.
//
// C runs on C threads, which are OS threads. A function that hands one the turn may return on another OS thread.
// Addresses and the words of events are untrusted, and only a live Host goes to them.
#pragma once

#include "vm/host/host.h"

typedef enum {
#define JNI(name, ...) JNI_##name,
#include "vm/host/foreign/jni_functions.def"
    JNI_FUNCTION_COUNT
} JniFunction;

enum { JNI_OK = 0, JNI_ERR = -1, JNI_EDETACHED = -2, JNI_EVERSION = -3 };

// Stored in traces. The comments give the words.
typedef enum {
    C_RETURNED = 0,  // the result
    C_LASTS = 1,     // none yet: let the others run until HOST_WAIT_C_THREAD is over, then call host_c_event
    C_UPCALL = 2,    // its id, the address of its arguments, the address for two words of result
    C_ATTACH = 3,    // the address of a name or 0, a reference to a group, whether it is a daemon
    C_DETACH = 4,    // closing the thread grants it, and a reply refuses it
    C_WRONG_ENV = 5, // the JniFunction that was called with a JNIEnv of another thread
    C_CRASH = 6,     // the signal, the address of the library's path or 0
    C_EXIT = 7,      // the status, and likewise
    C_JNI = 8,       // the function's arguments
} CEventKind;

enum { C_EVENT_WORDS = 4 };

typedef struct {
    CEventKind kind;
    JniFunction function; // of C_JNI
    uint64_t words[C_EVENT_WORDS];
    int64_t spent_nanos; // roughly, by C code that kept the turn, since that was last reported
} CEvent;

// Lets native code reach native memory, at Java's addresses. `jni_version` is the newest to accept. Returns 0 or fails.
int32_t host_c_start(Host *host, int32_t jni_version);
// Before the trace is completed: takes in what C has printed. Does nothing, as the next, without host_c_start.
void host_c_finish(Host *host);
// Whether a library runs threads of its own, which may yet attach.
bool host_c_may_attach(Host *host);

// ---- Threads

// Returns the id of a new thread for one of Java's.
int32_t host_c_thread_open(Host *host, size_t java_stack_size);
// After HOST_SIGNAL_C_THREAD: the id of a thread of C's own that has its first event, or 0 if there are no more.
int32_t host_c_thread_arrived(Host *host);
// It is in no call, or has asked to attach or detach.
void host_c_thread_close(Host *host, int32_t thread);
// Its JNIEnv and the JavaVM, only to be passed to C: a replay has neither.
uint64_t host_c_env(const Host *host, int32_t thread);
uint64_t host_c_java_vm(void);

// ---- Calls

// A letter for the result, then one for each parameter: w for a word, f for a float, d for a double. A result may also
// be two words (W), two doubles (D), or a word and a double (M). Equal letters give the same one, which is never freed.
typedef struct CSignature CSignature;
const CSignature *host_c_signature(Host *host, const char *letters);

typedef struct {
    uint64_t function;
    const CSignature *signature;
    const uint64_t *arguments; // the bits of each; they must stay until it has returned
    bool is_brief;             // it is known not to wait, so it keeps its turn and leaves the clock alone
} CCall;

// These three give the thread's next event. It may be given a call while it waits for a reply.
void host_c_call(Host *host, int32_t thread, const CCall *call, CEvent *event);
// `call` is the one that it is in, or a zeroed one.
void host_c_reply(Host *host, int32_t thread, const CCall *call, uint64_t reply, CEvent *event);
void host_c_event(Host *host, int32_t thread, CEvent *event);

typedef struct {
    uint64_t second_word; // of the result
    int64_t error;        // errno
} CAftermath;

// Right after C_RETURNED.
CAftermath host_c_aftermath(Host *host, int32_t thread);
// Logs that the latest event ends the run as misuse. So a replay in which it only seems so ends as damaged.
void host_c_note_misuse(Host *host);

// Returns the address of a function that reports C_UPCALL, or 0. Its result is W, D or M.
uint64_t host_c_upcall_open(Host *host, const CSignature *signature, uint64_t id);
void host_c_upcall_close(Host *host, uint64_t id);

// ---- Libraries

// For host_c_call. The first takes a path and the JDK's folder, and gives a handle or 0. The second gives the address
// of the reason why the thread's latest one failed. The third takes a handle, and the last is `free`.
typedef enum { C_OPEN_LIBRARY, C_OPEN_FAILURE, C_CLOSE_LIBRARY, C_FREE } CLibraryFunction;
uint64_t host_c_library_function(CLibraryFunction function);
// The address of a symbol in the library or in those that it needs, or 0.
uint64_t host_c_symbol(Host *host, uint64_t library, const char *name);
// The path of the library that has this address, for the caller to free, or NULL.
char *host_c_library_at(Host *host, uint64_t address);

// ---- C's memory. What returns bool or a pointer fails where that faults.

bool host_c_read(Host *host, uint64_t address, void *bytes, size_t size);
bool host_c_write(Host *host, uint64_t address, const void *bytes, size_t size);
// The caller frees it.
char *host_c_text(Host *host, uint64_t address);
// Reads from a va_list, and leaves it as it was. There is a letter for each argument: i for an int, w or d.
bool host_c_variable_arguments(Host *host, uint64_t list, const char *letters, uint64_t *words);

// Returns the address of a copy that C may use, followed by two zero bytes, or 0 if there is no room.
uint64_t host_c_lend(Host *host, const void *bytes, size_t size);
// Stores in `bytes` those of the loan's that differ from `original`, which may be `bytes` itself.
void host_c_take_changes(Host *host, uint64_t loan, uint8_t *bytes, const uint8_t *original, size_t size);
void host_c_end_loan(Host *host, uint64_t loan);

// ---- Descriptors, which C knows by the OS's numbers

// Only to be passed to C.
int32_t host_c_descriptor(const Host *host, int32_t fd);
// Tenure's number for one that C hands to Java, which then owns it.
int32_t host_c_adopt_descriptor(Host *host, int32_t os);
