// Answering commands while the run stands still.
#include "vm/debugger/jdwp/server.h"

#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/engine/travel.h"
#include "vm/scheduler/scheduler.h"

#include <stdio.h>

static CommandHandler *const handlers[] = {
#define COMMAND(set, number, shape, handler) jdwp_##handler,
#include "vm/debugger/jdwp/commands.def"
};

void *call_fail(Call *c, JdwpError error) {
    if (!c->error) c->error = error;
    return NULL;
}

bool call_is_in_copy(Call *c) {
    c->needs_copy |= !debugger_is_copy(c->server->d);
    return !c->needs_copy;
}

void jdwp_nothing(Call *c) { (void)c; }

void server_send(const Server *s, PacketWriter *out, JdwpError error) {
    packet_finish(out, error);
    link_send(s->d, (Message){.kind = MESSAGE_SAY, .bytes = out->bytes, .size = arrlenu(out->bytes)});
    packet_free(out);
}

static Call execute(Server *s, const Packet *packet) {
    Call call = {.server = s, .vm = s->d->vm, .id = packet->id, .in = packet->data, .out = packet_reply_to(packet->id)};
    size_t index;
    call.error = command_identify(packet, &index);
    if (!call.error) handlers[index](&call);
    return call;
}

static _Noreturn void serve_as_copy(Server *s, Packet packet) {
    for (Message question = {0};; packet = packet_open(question.bytes, question.size)) {
        Call call = execute(s, &packet);
        server_send(s, &call.out, call.error);
        message_free(&question);
        question = copy_answer(s->d, NULL, 0);
    }
}

// One copy serves until the run goes on, so that a call can use what an earlier one returned.
static bool pass_to_copy(Server *s, const Message *input) {
    Debugger *d = s->d;
    Message answer;
    Error err;
    const bool is_new = !d->has_copy;
    if (is_new) {
        s->baggage.copies++;
        s->last_real_object = debugger_progress(d, IN_OBJECTS);
        s->last_real_class = d->vm->class_count - 1;
        if (copy_begin(d)) serve_as_copy(s, packet_open(input->bytes, input->size));
    }
    const bool ok = is_new ? copy_await(d, &answer, &err) : copy_ask(d, input->bytes, input->size, &answer, &err);
    if (ok) message_free(&answer);
    if (!ok) fprintf(stderr, "tenure: %s\n", err.message);
    return ok;
}

static void answer_next(Server *s) {
    Message input = link_ask(s->d, (Message){.kind = MESSAGE_LISTEN});
    const Packet packet = packet_open(input.bytes, input.size);
    if (!packet.is_reply) {
        Call call = execute(s, &packet);
        if (call.needs_copy && pass_to_copy(s, &input)) {
            packet_free(&call.out);
        } else {
            server_send(s, &call.out, call.needs_copy ? JDWP_INTERNAL : call.error);
        }
        if (call.quits) debugger_quit(s->d);
    }
    message_free(&input);
}

void server_serve(Server *s) {
    while (!suspension_lets_run(s)) answer_next(s);
    copy_drop(s->d);
}

static void begin(Server *s, Halt why) {
    Error err;
    if (why == HALT_START && s->first_place->kind != PLACE_NONE && !travel_to_place(s->d, s->first_place, &err))
        fprintf(stderr, "tenure: --stop-at: %s; starting at the start\n", err.message);
    s->baggage.has_started = true;
    events_announce_start(s);
}

// A JVM that is stuck stays to be looked at.
static _Noreturn void end(Server *s, Halt why) {
    const int status = s->d->exit_status;
    const bool is_stuck = why == HALT_END && (status == EXIT_DEADLOCK || status == EXIT_TICK_BOUND);
    if (!is_stuck) {
        events_announce_death(s);
        debugger_quit(s->d);
    }
    fputs("tenure: the run goes no further; pause it to see its threads\n", stderr);
    for (;;) answer_next(s);
}

static void halt(Face *self, Debugger *d, Halt why) {
    Server *s = (Server *)self;
    s->d = d;
    if (!s->baggage.has_started) {
        begin(s, why);
    } else if (why == HALT_ARRIVED) {
        PacketWriter reply = packet_reply_to(s->baggage.popping_id);
        server_send(s, &reply, JDWP_OK);
    } else if (why == HALT_HIT) {
        events_report(s);
    } else if (why == HALT_ATTENTION) {
        while (link_confirm(d, (Message){.kind = MESSAGE_POLL})) answer_next(s);
    }
    server_serve(s);
    if (why == HALT_END || why == HALT_CUT) end(s, why);
}

static void pack(const Face *self, uint8_t **bytes) {
    const Server *s = (const Server *)self;
    PACK(bytes, s->baggage);
    pack_bytes(bytes, s->suspensions, hmlenu(s->suspensions) * sizeof *s->suspensions);
}

static void unpack(Face *self, ByteReader *in) {
    Server *s = (Server *)self;
    UNPACK(in, s->baggage);
    hmfree(s->suspensions);
    while (reader_remaining(in) > 0) {
        Suspension suspension;
        UNPACK(in, suspension);
        hmputs(s->suspensions, suspension);
    }
}

Face *jdwp_open(const Place *first_place) {
    Server *s = NEW(Server);
    s->face = (Face){.halt = halt, .pack = pack, .unpack = unpack};
    s->first_place = first_place;
    return &s->face;
}
