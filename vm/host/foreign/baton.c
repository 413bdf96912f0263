#include "vm/host/foreign/baton.h"

#include "support/memory.h"
#include "vm/host/door.h"
#include "vm/host/faults.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <sys/param.h>

enum {
    // Nanoseconds between two looks of the watch. It looks more often while calls block.
    SHORTEST_LOOK = 20000,
    LONGEST_LOOK = 1000000,
    LONGEST_TURN = 2000000, // of a call that computes
    WATCH_STACK_SIZE = 256 << 10,
    SIGNAL_STACK_SIZE = 256 << 10,
};
#define NO_TURN UINT64_C(0)
#define UNWATCHED_TURN UINT64_MAX
#define SECOND INT64_C(1000000000)

// It belongs to the process, as the libraries do.
static struct {
    Coroutine vm;    // where it left off
    CThread *runner; // on which it runs, or last ran
    CThread *next;   // for which it has left
    CThread first;

    _Atomic uint64_t turn; // of the C code that holds the baton; whoever resets it has the baton
    _Atomic uint64_t turns_begun;
    _Atomic clockid_t holder_clock;
    _Atomic int64_t spent_nanos;
    _Atomic bool watch_sleeps, watch_is_wanted;
    _Atomic(CThread *) arrivals;
} baton;

static _Thread_local CThread *own_thread;

// ---- The watch

typedef struct {
    uint64_t turn, turns_begun;
    int64_t since, cpu_nanos;
} Sighting;

static void pause_watch(int64_t nanos) {
    const int64_t until = os_nanos(CLOCK_MONOTONIC) + nanos;
    sem_clockwait(&baton.first.wake, CLOCK_MONOTONIC, &(struct timespec){until / SECOND, until % SECOND});
}

static void sleep_until_next_turn(void) {
    baton.watch_sleeps = true;
    if (baton.turn == NO_TURN) sem_wait(&baton.first.wake);
    baton.watch_sleeps = false;
}

static Sighting look(void) {
    Sighting seen = {.turn = baton.turn, .turns_begun = baton.turns_begun, .since = os_nanos(CLOCK_MONOTONIC)};
    struct timespec used = {0}; // the thread may be gone
    if (seen.turn != NO_TURN) clock_gettime(baton.holder_clock, &used);
    seen.cpu_nanos = used.tv_sec * SECOND + used.tv_nsec;
    return seen;
}

// Returns with the baton.
static void watch(int64_t *interval) {
    Sighting earlier = {0};
    for (;;) {
        pause_watch(*interval);
        if (atomic_exchange(&baton.watch_is_wanted, false)) return;
        Sighting now = look();
        if (now.turn != NO_TURN) baton.spent_nanos += *interval;
        if (now.turn != NO_TURN && now.turn == earlier.turn) {
            const int64_t passed = now.since - earlier.since;
            const bool waits = now.cpu_nanos - earlier.cpu_nanos < passed / 8;
            if (waits) *interval = SHORTEST_LOOK;
            if ((waits || passed >= LONGEST_TURN) && atomic_compare_exchange_strong(&baton.turn, &now.turn, NO_TURN))
                return;
            continue;
        }
        if (now.turns_begun == earlier.turns_begun && now.turn == NO_TURN) {
            sleep_until_next_turn();
            if (atomic_exchange(&baton.watch_is_wanted, false)) return;
        } else {
            *interval = MIN(*interval + *interval / 4, LONGEST_LOOK);
        }
        earlier = now;
    }
}

static void wake_next(void) {
    CThread *next = baton.next;
    if (next == &baton.first) baton.watch_is_wanted = true;
    sem_post(&next->wake);
}

static void serve_as_first(void *unused) {
    (void)unused;
    coroutine_started(&baton.vm);
    for (int64_t interval = LONGEST_LOOK;;) {
        wake_next();
        watch(&interval);
        baton.runner = &baton.first;
        coroutine_switch(&baton.first.own_stack, &baton.vm);
    }
}

// ---- The VM

void baton_start(void) {
    c_thread_prepare(&baton.first);
    if (!coroutine_create(&baton.first.own_stack, WATCH_STACK_SIZE, serve_as_first, NULL))
        fatal("no memory for the stack that watches native code");
    own_thread = baton.runner = &baton.first;
}

void baton_hand_to(CThread *thread) {
    baton.next = thread;
    coroutine_switch(&baton.vm, &baton.runner->own_stack);
}

void baton_move_to(CThread *thread) {
    if (!thread) thread = &baton.first;
    if (thread == baton.runner) return;
    thread->order = ORDER_RUN_VM;
    baton_hand_to(thread);
}

void baton_dismiss(CThread *thread) {
    if (thread == baton.runner) baton_move_to(NULL);
    thread->order = ORDER_QUIT;
    sem_post(&thread->wake);
}

CThread *baton_take_arrival(void) {
    CThread *taken = baton.arrivals;
    while (taken && !atomic_compare_exchange_weak(&baton.arrivals, &taken, taken->next_arrival)) continue;
    return taken;
}

int64_t baton_take_spent_nanos(void) { return baton.spent_nanos ? atomic_exchange(&baton.spent_nanos, 0) : 0; }

// ---- C threads

CThread *c_thread_self(void) { return own_thread; }

void c_thread_prepare(CThread *thread) {
    sem_init(&thread->wake, 0, 0);
    thread->turn = UNWATCHED_TURN;
}

void c_thread_enter(CThread *self) {
    own_thread = self;
    pthread_getcpuclockid(pthread_self(), &self->cpu_clock);
    faults_unblock();
    stack_t current;
    if (sigaltstack(NULL, &current) != 0 || !(current.ss_flags & SS_DISABLE)) return;
    self->signal_stack = memory_reserve(SIGNAL_STACK_SIZE, "a thread's signals");
    sigaltstack(&(stack_t){.ss_sp = self->signal_stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
}

void c_thread_leave(CThread *self) {
    own_thread = NULL;
    if (!self->signal_stack) return;
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    memory_unreserve(self->signal_stack, SIGNAL_STACK_SIZE);
}

// A library built with -ffast-math flushes tiny numbers to zero. Java's arithmetic must not.
static bool has_odd_arithmetic(void) {
#if defined(__x86_64__)
    enum { RAISED_FLAGS = 0x3f, USUAL = 0x1f80 };
    return (__builtin_ia32_stmxcsr() & ~(unsigned)RAISED_FLAGS) != USUAL;
#else
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control != 0;
#endif
}

// Returns whether the VM has left for this very thread.
static bool run_vm(CThread *self) {
    femode_t mode;
    const bool is_odd = has_odd_arithmetic() && fegetmode(&mode) == 0 && fesetmode(FE_DFL_MODE) == 0;
    baton.runner = self;
    coroutine_switch(&self->own_stack, &baton.vm);
    if (is_odd) fesetmode(&mode);
    if (baton.next == self) return true;
    wake_next();
    return false;
}

static void begin_turn(CThread *self) {
    self->is_in_c = true;
    self->turn = UNWATCHED_TURN;
    if (self->keeps_turn) return;
    self->turn = baton.turns_begun + 1;
    atomic_store_explicit(&baton.turns_begun, self->turn, memory_order_relaxed);
    atomic_store_explicit(&baton.holder_clock, self->cpu_clock, memory_order_relaxed);
    baton.turn = self->turn;
    if (UNLIKELY(baton.watch_sleeps) && atomic_exchange(&baton.watch_sleeps, false)) sem_post(&baton.first.wake);
}

static void await_order(CThread *self, bool has_baton) {
    do {
        if (has_baton && run_vm(self)) break;
        while (sem_wait(&self->wake) != 0) continue;
        has_baton = true;
    } while (self->order == ORDER_RUN_VM);
    if (self->order != ORDER_QUIT) begin_turn(self);
}

void baton_await(CThread *self) { await_order(self, false); }

void baton_post(CThread *self) {
    // The watch takes over even from a call that was to keep its turn.
    if (self->keeps_turn) {
        self->keeps_turn = false;
        begin_turn(self);
    }
    self->is_in_c = false;
    self->has_event = true;
    signals_wake_poll();
}

void baton_report(CThread *self) {
    uint64_t turn = self->turn;
    const bool has_baton = self->keeps_turn || atomic_compare_exchange_strong(&baton.turn, &turn, NO_TURN);
    if (has_baton) {
        self->is_in_c = false;
        atomic_store_explicit(&self->has_event, true, memory_order_relaxed);
    } else {
        baton_post(self);
    }
    await_order(self, has_baton);
}

void baton_announce(CThread *self) {
    self->has_event = true;
    self->next_arrival = baton.arrivals;
    while (!atomic_compare_exchange_weak(&baton.arrivals, &self->next_arrival, self)) continue;
    signals_note_c_thread();
}
