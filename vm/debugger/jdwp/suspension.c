// Suspending and resuming. The schedule is fixed, so threads cannot run apart: while the client holds one, all stand
// still, and once it lets one go that it had stopped with the rest, all run.
#include "vm/debugger/jdwp/server.h"
#include "vm/tracking/tracking.h"

int32_t suspension_count(Server *s, uint64_t thread_id) {
    return s->baggage.suspensions + hmget(s->suspensions, thread_id);
}

static void add(Server *s, uint64_t thread_id, int32_t change) {
    const int32_t sum = hmget(s->suspensions, thread_id) + change;
    if (sum == 0) {
        hmdel(s->suspensions, thread_id);
    } else {
        hmput(s->suspensions, thread_id, sum);
    }
}

void suspension_apply(Server *s, SuspendPolicy policy, const Thread *t) {
    if (policy == SUSPEND_THREAD && t->object) {
        add(s, tracker_object_id(t->vm, t->object), 1);
    } else if (policy != SUSPEND_NONE) {
        s->baggage.suspensions++;
    }
}

static bool has_free_stepper(Server *s) {
    const Request *requests = s->d->requests;
    for (const Request *request = requests; request < arrend(requests); request++)
        if (request_is_stepping(request) && suspension_count(s, request->filters[0].id) == 0) return true;
    return false;
}

bool suspension_lets_run(Server *s) {
    if (s->baggage.holds_events) return false;
    for (ptrdiff_t i = 0; i < hmlen(s->suspensions); i++)
        if (s->baggage.suspensions + s->suspensions[i].value == 0) return true;
    return (s->baggage.suspensions == 0 && hmlen(s->suspensions) == 0) || has_free_stepper(s);
}

void jdwp_vm_suspend(Call *c) { c->server->baggage.suspensions++; }

// Each thread's count falls by one, unless it is 0.
void jdwp_vm_resume(Call *c) {
    Server *s = c->server;
    const int32_t common = s->baggage.suspensions > 0;
    for (ptrdiff_t i = hmlen(s->suspensions); i-- > 0;) {
        const uint64_t id = s->suspensions[i].key;
        add(s, id, common - (suspension_count(s, id) > 0));
    }
    s->baggage.suspensions -= common;
}

void jdwp_vm_hold_events(Call *c) { c->server->baggage.holds_events = true; }
void jdwp_vm_release_events(Call *c) { c->server->baggage.holds_events = false; }

static uint64_t take_thread_id(Call *c) {
    const Object *thread = take_instance(c, CLASS_Thread, JDWP_INVALID_THREAD);
    return thread ? tracker_object_id(c->vm, thread) : 0;
}

void jdwp_thread_suspend(Call *c) {
    const uint64_t id = take_thread_id(c);
    if (id) add(c->server, id, 1);
}

void jdwp_thread_resume(Call *c) {
    const uint64_t id = take_thread_id(c);
    if (id && suspension_count(c->server, id) > 0) add(c->server, id, -1);
}

void jdwp_thread_suspend_count(Call *c) { put_int(&c->out, suspension_count(c->server, take_thread_id(c))); }
