// Private to vm/host/foreign, and all live: which OS thread runs the VM.
//
// C keeps thread-locals and thread-owned locks, so each Java thread calls it on an OS thread of its own. To spare a
// call two switches between OS threads, the VM moves to that thread and stays there: it is only a stack, and whoever
// holds the baton runs it. Meanwhile the process's first thread watches, and takes the baton from C code that blocks or
// lasts. At most one OS thread holds it, and only that one touches the VM, the Host or the log.
#pragma once

#include "vm/host/coroutine.h"
#include "vm/host/foreign/c_code.h"

#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

typedef enum { ORDER_CALL, ORDER_REPLY, ORDER_QUIT, ORDER_RUN_VM } COrder;

typedef struct CThread CThread;
struct CThread {
    const void *const *functions; // first, since a JNIEnv points here; NULL unless it is attached
    Coroutine own_stack;
    sem_t wake;
    clockid_t cpu_clock;
    uint64_t turn; // under which it runs C
    bool is_in_c;
    uint8_t *signal_stack; // if Tenure gave it one
    CThread *next_arrival;

    // From the VM.
    COrder order;
    bool keeps_turn;
    const CCall *call;
    uint64_t reply;

    // To the VM.
    _Atomic bool has_event;
    CEvent event;
    CAftermath aftermath;
};

// ---- For the VM

// On the process's first thread.
void baton_start(void);
// Has the thread carry out its order. Returns when it has an event, or has had its time.
void baton_hand_to(CThread *thread);
// Goes on running on a thread that waits for an order, or for NULL on the first.
void baton_move_to(CThread *thread);
// The thread is not to be touched afterwards.
void baton_dismiss(CThread *thread);
// A thread that baton_announce has listed, or NULL.
CThread *baton_take_arrival(void);
// An estimate of the time that C has held the baton since the previous call.
int64_t baton_take_spent_nanos(void);

// ---- For C threads

// The caller's, or NULL.
CThread *c_thread_self(void);
// Makes a zeroed one ready for its first order, from any thread.
void c_thread_prepare(CThread *thread);
// Makes it the caller's; and the reverse, which frees nothing but what the first took.
void c_thread_enter(CThread *self);
void c_thread_leave(CThread *self);

// Both return with an order other than ORDER_RUN_VM. The second first shows the VM the thread's event.
void baton_await(CThread *self);
void baton_report(CThread *self);
// Shows the event, and does not wait. A signal's handler may call these two. The second is for a thread that the VM
// does not know yet.
void baton_post(CThread *self);
void baton_announce(CThread *self);
