// Event requests, and the events that answer them.
#include "vm/debugger/jdwp/server.h"
#include "vm/threads/java_thread.h"
#include "vm/tracking/tracking.h"

static void name_fields(Call *c, Request *request) {
    for (Filter *filter = request->filters; filter < arrend(request->filters); filter++) {
        const Field *field = filter->kind == FILTER_FIELD ? field_of_id(c, filter->id) : NULL;
        if (field) *filter = (Filter){FILTER_FIELD, field->owner->id, text_copy(field->name->text)};
    }
}

static void begin_step(Call *c, Request *request) {
    const Object *object = tracker_find_object(c->vm, request->filters[0].id);
    const bool is_thread = object_is_instance(c->vm, object, c->vm->jdk.classes[CLASS_Thread]);
    const Thread *t = is_thread ? java_thread_of(c->vm, object) : NULL;
    if (t) request->step = step_from(t, stack_walk(t), request->step.reach, request->step.is_by_line);
    if (!t) call_fail(c, JDWP_INVALID_THREAD);
}

void jdwp_request_set(Call *c) {
    Request request;
    c->error = request_parse(c->in, &request);
    if (!c->error) name_fields(c, &request);
    if (!c->error && request.trigger == ON_STEP) begin_step(c, &request);
    c->needs_copy = false; // it has no events
    if (c->error) {
        request_free(&request);
        return;
    }
    request.id = ++c->server->baggage.last_request_id;
    debugger_add_request(c->server->d, request);
    put_int(&c->out, request.id);
}

// An `id` of 0 stands for all.
static void clear(Debugger *d, uint8_t kind, uint32_t id) {
    for (ptrdiff_t i = arrlen(d->requests); i-- > 0;)
        if (d->requests[i].kind == kind && (!id || (uint32_t)d->requests[i].id == id)) debugger_remove_request(d, i);
}

void jdwp_request_clear(Call *c) {
    const uint8_t kind = read_u1(&c->in);
    const uint32_t id = read_u4(&c->in);
    if (id) clear(c->server->d, kind, id);
}

void jdwp_request_clear_breakpoints(Call *c) { clear(c->server->d, KIND_BREAKPOINT, 0); }

static void put_prepared_class(Call *c, const Class *cls) {
    OWNED_TEXT signature = class_signature(cls);
    put_tagged_class(c, cls);
    put_string(&c->out, signature);
    put_int(&c->out, class_status(cls));
}

static void put_exception(Call *c, const Event *event) {
    const StackWalk catcher = event_catcher(event);
    put_tagged_object(c, event->object);
    put_location(c, catcher.method, catcher.bci);
}

static void put_access(Call *c, const Event *event) {
    put_tagged_class(c, event->field->owner);
    put_field(c, event->field);
    put_tagged_object(c, field_is_static(event->field) ? NULL : event->object);
}

static void put_event(Call *c, const Request *request) {
    const Event *event = &c->server->d->event;
    const JdwpEventKind kind = request->kind;
    put_byte(&c->out, kind);
    put_int(&c->out, request->id);
    if (kind == KIND_VM_DEATH) return;
    put_object(c, event->thread->object);
    if (kind == KIND_CLASS_PREPARE) put_prepared_class(c, event->cls);
    if (request->trigger > ON_THROW) return;
    put_location(c, event->top.method, event->top.bci);
    if (kind == KIND_EXCEPTION) put_exception(c, event);
    if (kind == KIND_FIELD_ACCESS || kind == KIND_FIELD_MODIFICATION) put_access(c, event);
    if (kind == KIND_FIELD_MODIFICATION || kind == KIND_METHOD_EXIT_WITH_VALUE) put_value(c, event->type, event->value);
}

// Frees the list, a growable array of requests that it does not own.
static void send_events(Server *s, Request *hit) {
    if (!hit) return;
    uint8_t policy = SUSPEND_NONE;
    for (ptrdiff_t i = 0; i < arrlen(hit); i++) policy = hit[i].policy > policy ? hit[i].policy : policy;
    Call c = {.server = s, .vm = s->d->vm, .out = packet_of_events()};
    put_byte(&c.out, policy);
    put_int(&c.out, arrlen(hit));
    for (ptrdiff_t i = 0; i < arrlen(hit); i++) put_event(&c, &hit[i]);
    arrfree(hit);
    server_send(s, &c.out, JDWP_OK);
    suspension_apply(s, policy, s->d->event.thread);
    server_serve(s);
}

void events_announce_start(Server *s) {
    Request *hit = NULL;
    arrput(hit, ((Request){.trigger = ON_START, .kind = KIND_VM_START, .policy = SUSPEND_ALL}));
    send_events(s, hit);
}

void events_announce_death(Server *s) {
    Request *hit = NULL;
    for (ptrdiff_t i = 0; i < arrlen(s->d->requests); i++)
        if (s->d->requests[i].trigger == ON_END) arrput(hit, s->d->requests[i]);
    arrput(hit, ((Request){.trigger = ON_END, .kind = KIND_VM_DEATH}));
    send_events(s, hit);
}

static bool is_among(const int32_t *ids, int32_t id) {
    for (ptrdiff_t i = 0; i < arrlen(ids); i++)
        if (ids[i] == id) return true;
    return false;
}

// Coming to a bytecode is one set of events, and what it does another. Between them the client may add requests.
void events_report(Server *s) {
    Debugger *d = s->d;
    const int32_t last_matched = s->baggage.last_request_id;
    int32_t *ids = NULL;
    for (ptrdiff_t i = 0; i < arrlen(d->hits); i++) arrput(ids, d->requests[d->hits[i]].id);
    Request *hit = NULL;
    for (Trigger trigger = 0; trigger < ON_NOTHING; trigger++) {
        for (Request *request = d->requests; request < arrend(d->requests); request++) {
            if (request->trigger != trigger) continue;
            if (request->id <= last_matched ? is_among(ids, request->id)
                                            : trigger <= ON_EXIT && request_matches(request, d))
                arrput(hit, *request);
        }
        if (trigger < ON_LOCATION) continue;
        send_events(s, hit);
        hit = NULL;
    }
    arrfree(ids);
}
