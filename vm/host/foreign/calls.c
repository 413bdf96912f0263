// The VM's side of calls into C. The log holds each event as a code, the time spent if the code is odd, and its words.
#include "support/containers.h"
#include "vm/host/foreign/state.h"

#include <string.h>
#include <sys/param.h>

#define LEAST_STACK_SIZE ((size_t)8 << 20)
#define LONGEST_SPENT INT64_C(1000000000)
enum { WORD_REGISTERS = 6 };

// ---- Starting and ending

static int64_t os_thread_count(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 ? (int64_t)tasks.st_nlink : 0;
}

int32_t host_c_start(Host *host, int32_t jni_version) {
    const int32_t status = native_memory_share(host);
    if (status < 0) return status;
    host->c_code = NEW(CCode);
    sh_new_strdup(host->c_code->signatures);
    relay_own_stdout(host);
    if (!door_is_live(host)) return 0;
    host->c_code->other_os_threads = os_thread_count();
    descriptors_reserve_numbers(host);
    baton_start();
    c_side_start(jni_version);
    endings_watch();
    return 0;
}

void host_c_finish(Host *host) {
    if (host->c_code && !host->has_stopped) relay_flush_own_stdout(host);
}

// C threads may still be running, so what they can reach stays.
void c_code_close(Host *host) {
    CCode *code = host->c_code;
    if (!code) return;
    if (door_is_live(host)) endings_finish();
    arrfree(code->threads);
    shfree(code->signatures);
    hmfree(code->upcalls);
    free(code);
}

bool host_c_may_attach(Host *host) {
    const CCode *code = host->c_code;
    return code && DOOR(host, C_THREADS, 1, os_thread_count() > code->other_os_threads + c_side_spawned_count()) > 0;
}

// ---- Threads

// Returns 1, or for NULL `otherwise`.
static int keep_thread(CCode *code, CThread *thread, int otherwise) {
    if (thread) arrput(code->threads, thread);
    return thread ? 1 : otherwise;
}

static int32_t number_thread(Host *host, int64_t result) {
    door_require(host, host->c_code->thread_count < INT32_MAX);
    return result > 0 ? ++host->c_code->thread_count : (int32_t)result;
}

// Each return from Java into C takes less of this stack than it took of Java's, beside what the library needs.
int32_t host_c_thread_open(Host *host, size_t java_stack_size) {
    const size_t size = LEAST_STACK_SIZE + 8 * java_stack_size;
    const int64_t result = DOOR(host, C_THREADS, 1, keep_thread(host->c_code, c_side_spawn(size), -1));
    door_require(host, result != 0);
    return number_thread(host, result);
}

int32_t host_c_thread_arrived(Host *host) {
    if (!host->c_code) return 0;
    const int64_t result = DOOR(host, C_THREADS, 1, keep_thread(host->c_code, baton_take_arrival(), 0));
    door_require(host, result >= 0);
    return number_thread(host, result);
}

void host_c_thread_close(Host *host, int32_t thread) {
    if (!door_is_live(host)) return;
    baton_dismiss(c_thread_of(host, thread));
    host->c_code->threads[thread - 1] = NULL;
}

bool c_thread_has_event(const Host *host, int32_t thread) { return c_thread_of(host, thread)->has_event; }

uint64_t host_c_env(const Host *host, int32_t thread) {
    return door_is_live(host) ? (uintptr_t)c_thread_of(host, thread) : 0;
}

// ---- Signatures

static ffi_type *type_of(char letter) {
    static ffi_type *members[][3] = {{&ffi_type_uint64, &ffi_type_uint64},
                                     {&ffi_type_double, &ffi_type_double},
                                     {&ffi_type_uint64, &ffi_type_double}};
    static ffi_type pairs[] = {{.type = FFI_TYPE_STRUCT, .elements = members[0]},
                               {.type = FFI_TYPE_STRUCT, .elements = members[1]},
                               {.type = FFI_TYPE_STRUCT, .elements = members[2]}};
    switch (letter) {
    case 'w': return &ffi_type_uint64;
    case 'f': return &ffi_type_float;
    case 'd': return &ffi_type_double;
    case 'W': return &pairs[0];
    case 'D': return &pairs[1];
    case 'M': return &pairs[2];
    default: UNREACHABLE("a signature has the letter %c", letter);
    }
}

const CSignature *host_c_signature(Host *host, const char *letters) {
    CSignature *signature = shget(host->c_code->signatures, letters);
    if (signature) return signature;
    const size_t count = strlen(letters);
    signature = memory_zeroed(1, sizeof(CSignature) + count * sizeof(ffi_type *));
    for (size_t i = 0; i < count; i++) signature->types[i] = type_of(letters[i]);
    signature->has_only_words = count <= 1 + WORD_REGISTERS && strspn(letters, "w") == count;
    const ffi_status status =
        ffi_prep_cif(&signature->cif, FFI_DEFAULT_ABI, (unsigned)count - 1, signature->types[0], signature->types + 1);
    ASSERT(status == FFI_OK, "libffi refuses the signature %s", letters);
    shput(host->c_code->signatures, letters, signature);
    return signature;
}

// ---- Events

static size_t word_count(const CEvent *event) {
    static const uint8_t counts[C_JNI] = {
        [C_RETURNED] = 1, [C_UPCALL] = 3, [C_ATTACH] = 3, [C_WRONG_ENV] = 1, [C_CRASH] = 2, [C_EXIT] = 2};
    return event->kind == C_JNI ? jni_word_counts[event->function] : counts[event->kind];
}

// Returns the code.
static int64_t take_event(CThread *thread, CEvent *event) {
    event->kind = C_LASTS;
    if (atomic_load_explicit(&thread->has_event, memory_order_acquire)) {
        *event = thread->event;
        atomic_store_explicit(&thread->has_event, false, memory_order_relaxed);
    }
    if (event->kind == C_EXIT) endings_note_exit(thread);
    const int64_t spent = thread->keeps_turn ? 0 : baton_take_spent_nanos();
    event->spent_nanos = MIN(spent, LONGEST_SPENT);
    return 2 * (event->kind == C_JNI ? C_JNI + (int64_t)event->function : event->kind) + (spent > 0);
}

void host_c_event(Host *host, int32_t thread, CEvent *event) {
    const int64_t last_code = 2 * (C_JNI + JNI_FUNCTION_COUNT) - 1;
    const int64_t code = DOOR(host, C_EVENT, last_code, take_event(c_thread_of(host, thread), event));
    if (!door_is_live(host)) {
        door_require(host, code >= 0);
        *event = (CEvent){.kind = (CEventKind)MIN(code / 2, C_JNI), .function = (JniFunction)MAX(code / 2 - C_JNI, 0)};
    }
    if (code % 2) door_numbers(host, &event->spent_nanos, sizeof event->spent_nanos);
    door_numbers(host, event->words, word_count(event) * sizeof *event->words);
    door_require(host, event->spent_nanos >= 0 && event->spent_nanos <= LONGEST_SPENT &&
                           (event->kind != C_WRONG_ENV || event->words[0] < JNI_FUNCTION_COUNT));
}

static void give_order(Host *host, CThread *thread, COrder order, bool is_brief) {
    if (!is_brief) clock_meet_process(host); // there is no telling what it reads or waits for
    thread->order = order;
    thread->keeps_turn = is_brief;
    baton_hand_to(thread);
}

void host_c_call(Host *host, int32_t thread, const CCall *call, CEvent *event) {
    if (door_is_live(host)) {
        c_thread_of(host, thread)->call = call;
        give_order(host, c_thread_of(host, thread), ORDER_CALL, call->is_brief);
    }
    host_c_event(host, thread, event);
}

void host_c_reply(Host *host, int32_t thread, const CCall *call, uint64_t reply, CEvent *event) {
    if (door_is_live(host)) {
        c_thread_of(host, thread)->reply = reply;
        give_order(host, c_thread_of(host, thread), ORDER_REPLY, call->is_brief);
    }
    host_c_event(host, thread, event);
}

CAftermath host_c_aftermath(Host *host, int32_t thread) {
    CAftermath aftermath = {0};
    if (door_enter(host, CALL_C_AFTERMATH)) aftermath = c_thread_of(host, thread)->aftermath;
    door_numbers(host, &aftermath, sizeof aftermath);
    return aftermath;
}

void host_c_note_misuse(Host *host) {
    if (!door_is_live(host) && door_peek(host) != CALL_C_MISUSE) {
        host->call = CALL_C_EVENT;
        door_require(host, false);
    }
    door_interject(host, CALL_C_MISUSE);
}

// ---- Upcalls

static int64_t open_upcall(CCode *code, const CSignature *signature, uint64_t id) {
    void *entry;
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, &entry);
    if (!closure) return 0;
    hmput(code->upcalls, id, closure);
    const ffi_status status =
        ffi_prep_closure_loc(closure, (ffi_cif *)&signature->cif, c_side_upcall, pointer_at(id), entry);
    return status == FFI_OK ? (int64_t)(uintptr_t)entry : 0;
}

uint64_t host_c_upcall_open(Host *host, const CSignature *signature, uint64_t id) {
    return DOOR_ADDRESS(host, open_upcall(host->c_code, signature, id));
}

void host_c_upcall_close(Host *host, uint64_t id) {
    ffi_closure *closure = hmget(host->c_code->upcalls, id);
    if (closure) ffi_closure_free(closure);
    (void)hmdel(host->c_code->upcalls, id);
}
