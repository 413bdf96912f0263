// What Tenure does on a C thread while that is not running the VM: making calls, and serving the JavaVM's functions.
#include "support/memory.h"
#include "vm/host/foreign/state.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_ARGUMENTS = 512,
    OLDEST_JNI_VERSION = 0x10001,
    FIRST_VERSION_WITH_NAMES = 0x10002,
};

static int32_t newest_jni_version;
static _Atomic int32_t spawned_count;
static pthread_key_t detach_at_exit;

// ---- Calls

static void call_through_libffi(const CCall *call, uint64_t results[2]) {
    void *places[MOST_ARGUMENTS];
    const ffi_cif *cif = &call->signature->cif;
    ASSERT(cif->nargs <= MOST_ARGUMENTS, "a call has %u arguments", cif->nargs);
    for (unsigned i = 0; i < cif->nargs; i++) places[i] = (void *)&call->arguments[i];
    ffi_call((ffi_cif *)cif, FFI_FN(pointer_at(call->function)), results, places);
}

// Most calls, in a fifth of libffi's time. The callee ignores the registers that it has no parameters for.
static uint64_t call_with_words(const CCall *call) {
    typedef uint64_t Function(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t);
    uint64_t w[6] = {0};
    for (unsigned i = 0; i < call->signature->cif.nargs; i++) w[i] = call->arguments[i];
    return ((Function *)pointer_at(call->function))(w[0], w[1], w[2], w[3], w[4], w[5]);
}

// Carries out orders until one is no call. C finds errno as it left it.
static void serve_calls(CThread *self, int error) {
    while (self->order == ORDER_CALL) {
        uint64_t results[2] = {0};
        errno = error;
        if (self->call->signature->has_only_words) {
            results[0] = call_with_words(self->call);
        } else {
            call_through_libffi(self->call, results);
        }
        error = errno;
        self->event.kind = C_RETURNED;
        self->event.words[0] = results[0];
        self->aftermath = (CAftermath){results[1], error};
        baton_report(self);
    }
}

uint64_t c_side_ask(CThread *self) {
    const int error = errno;
    baton_report(self);
    serve_calls(self, error);
    errno = error;
    return self->reply;
}

// ---- Threads for Java's

static CThread *thread_new(void) {
    CThread *thread = NEW(CThread);
    c_thread_prepare(thread);
    thread->functions = jni_table;
    return thread;
}

static void thread_end(CThread *self) {
    c_thread_leave(self);
    free(self);
}

static void *run_spawned(void *thread) {
    c_thread_enter(thread);
    baton_await(thread);
    serve_calls(thread, 0);
    thread_end(thread);
    spawned_count--;
    return NULL;
}

CThread *c_side_spawn(size_t stack_size) {
    CThread *thread = thread_new();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t handle;
    const int error = pthread_create(&handle, &attributes, run_spawned, thread);
    pthread_attr_destroy(&attributes);
    if (!error) {
        spawned_count++;
        return thread;
    }
    free(thread);
    errno = error;
    return NULL;
}

int32_t c_side_spawned_count(void) { return spawned_count; }

// ---- C's own threads

// Returns NULL if the VM refuses.
static CThread *arrive(CEvent event) {
    CThread *self = thread_new();
    c_thread_enter(self);
    self->event = event;
    baton_announce(self);
    baton_await(self);
    serve_calls(self, 0);
    if (self->order != ORDER_QUIT) return self;
    thread_end(self);
    return NULL;
}

void c_side_end_run(CEvent event) {
    CThread *self = c_thread_self();
    if (!self) {
        arrive(event);
    } else if (self->is_in_c) {
        self->event = event;
        c_side_ask(self);
    }
    fatal("native code has called the VM from a signal's handler");
}

typedef struct {
    int32_t version;
    const char *name;
    uint64_t group;
} AttachOptions;

static int32_t attach_as(bool is_daemon, CThread **env, const AttachOptions *options) {
    if (endings_vm_has_finished()) return JNI_ERR;
    const AttachOptions given = options && options->version >= FIRST_VERSION_WITH_NAMES ? *options : (AttachOptions){0};
    *env = c_thread_self();
    if (!*env) *env = arrive((CEvent){.kind = C_ATTACH, .words = {(uintptr_t)given.name, given.group, is_daemon}});
    return *env ? JNI_OK : JNI_ERR;
}

static int32_t attach(void *vm, CThread **env, const AttachOptions *options) {
    (void)vm;
    return attach_as(false, env, options);
}

static int32_t attach_daemon(void *vm, CThread **env, const AttachOptions *options) {
    (void)vm;
    return attach_as(true, env, options);
}

static int32_t detach(void *vm) {
    (void)vm;
    CThread *self = c_thread_self();
    if (!self || endings_vm_has_finished()) return JNI_OK;
    if (!self->is_in_c) return JNI_ERR;
    self->event.kind = C_DETACH;
    c_side_ask(self);
    if (self->order != ORDER_QUIT) return JNI_ERR;
    thread_end(self);
    return JNI_OK;
}

static int32_t get_env(void *vm, CThread **env, int32_t version) {
    (void)vm;
    CThread *self = c_thread_self();
    *env = NULL;
    if (!self || !self->is_in_c) return JNI_EDETACHED;
    if (version < OLDEST_JNI_VERSION || version > newest_jni_version) return JNI_EVERSION;
    *env = self;
    return JNI_OK;
}

static int32_t refuse_to_destroy(void *vm) {
    (void)vm;
    return JNI_ERR;
}

static const void *const java_vm_table[] = {
    NULL, NULL, NULL, refuse_to_destroy, attach, detach, get_env, attach_daemon,
};
static const void *const *const java_vm = java_vm_table;

uint64_t host_c_java_vm(void) { return (uintptr_t)&java_vm; }

// The executable exports it.
int32_t JNI_GetCreatedJavaVMs(const void **vms, int32_t capacity, int32_t *count);
int32_t JNI_GetCreatedJavaVMs(const void **vms, int32_t capacity, int32_t *count) {
    if (capacity > 0) vms[0] = &java_vm;
    if (count) *count = 1;
    return JNI_OK;
}

static void detach_ending_thread(void *unused) { detach(unused); }

void c_side_upcall(ffi_cif *cif, void *result, void **arguments, void *id) {
    uint64_t words[MOST_ARGUMENTS], results[2] = {0};
    for (unsigned i = 0; i < cif->nargs; i++) memcpy(&words[i], arguments[i], sizeof words[i]);
    CThread *self = c_thread_self();
    if (!self && attach_as(true, &self, NULL) == JNI_OK) pthread_setspecific(detach_at_exit, self);
    if (self && self->is_in_c) {
        self->event = (CEvent){.kind = C_UPCALL, .words = {(uintptr_t)id, (uintptr_t)words, (uintptr_t)results}};
        c_side_ask(self);
    } else if (!endings_vm_has_finished()) {
        fatal("native code has made an upcall where Java cannot run, such as in a signal's handler");
    }
    memcpy(result, results, sizeof results);
}

void c_side_start(int32_t jni_version) {
    newest_jni_version = jni_version;
    pthread_key_create(&detach_at_exit, detach_ending_thread);
}
