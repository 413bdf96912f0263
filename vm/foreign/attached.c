// Threads of C's own that attach. Each gets a Java thread, which does nothing but serve it.
#include "vm/foreign/state.h"
#include "vm/runtime/loading.h"
#include "vm/threads/java_thread.h"

static Handle chosen_group(const CFrame *frame) {
    Thread *t = frame->t;
    Object *group;
    if (!ref_get(t, frame->thread->group, &group) ||
        (group && !object_is_instance(t->vm, group, t->vm->jdk.classes[CLASS_ThreadGroup])))
        c_misuse(frame, "AttachCurrentThread is given a group that is no global reference to a ThreadGroup");
    return handle_new(t, group);
}

// A thread that ends without serving tells C that it could not attach.
static void serve_attached(Thread *t) {
    HANDLE_SCOPE(t);
    CFrame frame;
    if (!c_frame_begin(&frame, t, NULL)) UNREACHABLE("an attached thread lacks its C thread");
    const bool is_attached = java_thread_construct_self(t, chosen_group(&frame), frame.thread->is_named);
    if (is_attached) c_frame_serve_attached(&frame);
    c_frame_end(&frame);
    java_thread_end_self(t, is_attached);
    foreign_thread_end(t); // now, since the scheduler waits for a successor first, who may be waiting for C
}

static void admit(Thread *t, int32_t c_thread, const CEvent *request) {
    Host *host = t->vm->host;
    OWNED_TEXT name = request->words[0] ? host_c_text(host, request->words[0]) : NULL;
    Thread *attached = java_thread_start_unconstructed(t, name ? name : "", request->words[2] != 0, serve_attached);
    if (!attached) {
        exception_take(t);
        host_c_thread_close(host, c_thread);
        return;
    }
    attached->foreign = NEW(ForeignThread);
    *attached->foreign = (ForeignThread){.c_thread = c_thread, .group = request->words[1], .is_named = name != NULL};
}

void foreign_admit_threads(Thread *t) {
    for (int32_t c_thread; (c_thread = host_c_thread_arrived(t->vm->host));) {
        CEvent event;
        host_c_event(t->vm->host, c_thread, &event);
        if (event.kind != C_ATTACH) c_end_run(&(CFrame){.t = t}, &event);
        admit(t, c_thread, &event);
    }
}
