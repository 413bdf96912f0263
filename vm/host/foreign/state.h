// What the files of vm/host/foreign share.
#pragma once

#include "vm/host/door.h"
#include "vm/host/foreign/baton.h"

#include <ffi.h>

struct CSignature {
    ffi_cif cif;
    bool has_only_words; // and few enough for registers
    ffi_type *types[];   // the result's first
};

typedef struct CCode {
    int32_t thread_count; // the latest id
    CThread **threads;    // growable, by id - 1; NULL once closed. Empty in a replay.
    struct {
        char *key;
        CSignature *value;
    } * signatures; // map
    struct {
        uint64_t key;
        ffi_closure *value;
    } * upcalls;              // map, by id
    int64_t other_os_threads; // a count, at the start
} CCode;

static inline CThread *c_thread_of(const Host *host, int32_t id) { return host->c_code->threads[id - 1]; }

// For a call that answers with an address, or 0.
#define DOOR_ADDRESS(host, live) address_or_zero(DOOR(host, C_ADDRESS, INT64_MAX, (int64_t)(live)))
static inline uint64_t address_or_zero(int64_t result) { return result < 0 ? 0 : (uint64_t)result; }

// ---- c_side.c: what runs on C threads

void c_side_start(int32_t jni_version);
// A thread that waits for its first order, or NULL and errno.
CThread *c_side_spawn(size_t stack_size);
// How many of those there are.
int32_t c_side_spawned_count(void);
// Reports the thread's event, makes the calls that the VM asks for meanwhile, and returns the reply. Keeps errno.
uint64_t c_side_ask(CThread *self);
// The same from any thread that is in C, for an event that ends the run.
_Noreturn void c_side_end_run(CEvent event);
// The function behind a libffi closure, whose data is its id.
void c_side_upcall(ffi_cif *cif, void *result, void **arguments, void *id);

// ---- jni_stubs.c

extern const void *const jni_table[];
extern const uint8_t jni_word_counts[JNI_FUNCTION_COUNT];

// ---- endings.c

// From here on, a crash or an `exit` in C becomes an event.
void endings_watch(void);
// The VM has taken a C_EXIT of that thread.
void endings_note_exit(CThread *thread);
// The VM has finished, and moves to the thread on which the process is to exit.
void endings_finish(void);
bool endings_vm_has_finished(void);
