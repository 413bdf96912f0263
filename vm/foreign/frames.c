// Calling C, and serving it until it returns.
#include "vm/foreign/state.h"
#include "vm/scheduler/scheduler.h"

static ForeignThread *own_thread(Thread *t) {
    Thread *platform = thread_platform(t);
    if (LIKELY(platform->foreign)) return platform->foreign;
    const int32_t id = host_c_thread_open(t->vm->host, platform->stack.size);
    if (id < 0) {
        throw_new(t, CLASS_OutOfMemoryError, "unable to create a thread for native code: %s", host_error_text(id));
        return NULL;
    }
    platform->foreign = NEW(ForeignThread);
    platform->foreign->c_thread = id;
    return platform->foreign;
}

bool c_frame_begin(CFrame *frame, Thread *t, Loader *loader) {
    ForeignThread *thread = own_thread(t);
    if (!thread) return false;
    *frame = (CFrame){t, thread, {0}, loader, handle_new(t, NULL), locals_open_scope(&thread->locals)};
    return true;
}

void c_frame_end(CFrame *frame) {
    locals_close_scope(frame->t, &frame->thread->locals, frame->scope);
    if (handle_get(frame->pending)) frame->t->exception = handle_get(frame->pending);
}

static void await_event(const CFrame *frame, CEvent *event) {
    criticals_keep_originals(frame->t->vm);
    HostWait wait = {.kind = HOST_WAIT_C_THREAD, .id = frame->thread->c_thread};
    while (scheduler_await_outside(frame->t, &wait, 1, HOST_FOREVER) == 0) continue;
    host_c_event(frame->t->vm->host, wait.id, event);
}

// C spends no ticks, yet it may be spinning until another thread has set a field.
static void charge_time(const CFrame *frame, const CEvent *event) {
    Thread *t = frame->t;
    clock_add_work(t->vm, event->spent_nanos);
    if (t->budget > 0 || event->kind != C_JNI) return;
    criticals_keep_originals(t->vm);
    scheduler_yield(t);
}

static void tell_probe(Thread *t) {
    if (UNLIKELY(t->vm->probes.at_c_boundary)) t->vm->probes.at_c_boundary(t);
}

static uint64_t answer(CFrame *frame, const CEvent *event) {
    Thread *t = frame->t;
    uint64_t reply = 0;
    switch (event->kind) {
    case C_JNI: reply = jni_perform(frame, event); break;
    case C_UPCALL: upcall_perform(frame, event); break;
    case C_DETACH: break; // refused, since Java has frames on this thread
    default: c_end_run(frame, event);
    }
    if (UNLIKELY(thread_has_exception(t))) handle_set(t, frame->pending, exception_take(t));
    tell_probe(t);
    return reply;
}

static void serve_until(CFrame *frame, CEvent *event, CEventKind last) {
    for (;;) {
        if (UNLIKELY(event->spent_nanos)) charge_time(frame, event);
        if (event->kind != C_LASTS) tell_probe(frame->t);
        if (event->kind == last) return;
        if (event->kind == C_LASTS) {
            await_event(frame, event);
        } else {
            host_c_reply(frame->t->vm->host, frame->thread->c_thread, &frame->call, answer(frame, event), event);
        }
    }
}

uint64_t c_frame_call(CFrame *frame, CCall call) {
    CEvent event;
    frame->call = call;
    tell_probe(frame->t);
    host_c_call(frame->t->vm->host, frame->thread->c_thread, &frame->call, &event);
    serve_until(frame, &event, C_RETURNED);
    criticals_keep_originals(frame->t->vm);
    return event.words[0];
}

void c_frame_serve_attached(CFrame *frame) {
    CEvent event;
    host_c_reply(frame->t->vm->host, frame->thread->c_thread, &frame->call, JNI_OK, &event);
    serve_until(frame, &event, C_DETACH);
    criticals_keep_originals(frame->t->vm);
}
