// The commands about a thread's frames. A frame's id is 1 + its depth from the top.
#include "vm/debugger/engine/travel.h"
#include "vm/debugger/jdwp/server.h"

static uint32_t frame_count(const Thread *t) {
    uint32_t count = 0;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) count++;
    return count;
}

static StackWalk walk_to(const Thread *t, uint64_t depth) {
    StackWalk walk = stack_walk(t);
    for (; walk.method && depth > 0; depth--) stack_walk_next(&walk);
    return walk;
}

void jdwp_thread_frame_count(Call *c) {
    const Thread *t = take_suspended_thread(c);
    if (t) put_int(&c->out, frame_count(t));
}

void jdwp_thread_frames(Call *c) {
    const Thread *t = take_suspended_thread(c);
    if (!t) return;
    const uint32_t all = frame_count(t), first = read_u4(&c->in), asked = read_u4(&c->in);
    const uint32_t count = asked == UINT32_MAX ? all - first : asked;
    if (first > all || count > all - first) {
        call_fail(c, first > all ? JDWP_INVALID_INDEX : JDWP_INVALID_LENGTH);
        return;
    }
    put_int(&c->out, count);
    StackWalk walk = walk_to(t, first);
    for (uint32_t depth = first; depth < first + count; depth++, stack_walk_next(&walk)) {
        put_long(&c->out, depth + 1);
        put_location(c, walk.method, walk.bci);
    }
}

static const Thread *take_frame(Call *c, StackWalk *walk) {
    const Thread *t = take_suspended_thread(c);
    if (!t) return NULL;
    *walk = walk_to(t, read_u8(&c->in) - 1);
    return walk->method ? t : call_fail(c, JDWP_INVALID_FRAME);
}

void jdwp_frame_values(Call *c) {
    StackWalk walk;
    const Thread *t = take_frame(c, &walk);
    if (!t) return;
    const uint32_t count = read_u4(&c->in);
    put_int(&c->out, count);
    for (uint32_t i = 0; i < count && !c->error; i++) {
        const uint32_t slot = read_u4(&c->in);
        const char tag[] = {(char)read_u1(&c->in), '\0'};
        Value value;
        if (tag_size((uint8_t)*tag) <= 0) {
            call_fail(c, JDWP_INVALID_TAG);
            return;
        }
        const BasicType type = strchr("L[stglc", *tag) ? TYPE_REFERENCE : descriptor_type(tag);
        if (variable_read(t, walk, slot, type, &value)) {
            put_value(c, type, value);
        } else {
            call_fail(c, JDWP_INVALID_SLOT);
        }
    }
}

void jdwp_frame_this(Call *c) {
    StackWalk walk;
    const Thread *t = take_frame(c, &walk);
    if (t) put_tagged_object(c, walk_receiver(t, walk));
}

// The whole run goes back to just before the call. The next process replies.
void jdwp_frame_pop(Call *c) {
    StackWalk walk;
    const Thread *t = take_frame(c, &walk);
    if (!t) return;
    const bool is_called_by_vm = walk.scope == 0 && !walk.frame->caller->code;
    stack_walk_next(&walk);
    if (!walk.method || is_called_by_vm) {
        call_fail(c, walk.method ? JDWP_OPAQUE_FRAME : JDWP_NO_MORE_FRAMES);
        return;
    }
    Position found;
    Error err;
    c->server->baggage.popping_id = c->id;
    if (search_call(c->server->d, t, walk, &found, &err) == SEARCH_FOUND) travel_to(c->server->d, found, &err);
    call_fail(c, JDWP_INTERNAL);
}
