#include "vm/debugger/engine/broker_link.h"

#include "support/error.h"

#include <sched.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

void link_send(const Debugger *d, Message message) {
    if (!message_send(d->channel, &message)) _exit(EXIT_TENURE_FAILURE);
}

Message link_receive(const Debugger *d) {
    Message message;
    if (!message_receive(d->channel, &message)) _exit(EXIT_TENURE_FAILURE);
    return message;
}

Message link_ask(const Debugger *d, Message message) {
    link_send(d, message);
    return link_receive(d);
}

bool link_confirm(const Debugger *d, Message message) {
    Message reply = link_ask(d, message);
    message_free(&reply);
    return reply.kind == MESSAGE_YES;
}

// The C library's `fork` cannot make a sibling. Its bookkeeping is for other threads, and a replay has none.
bool link_fork(Debugger *d) {
    Message order = link_receive(d);
    message_free(&order);
    const int channel = order.kind == MESSAGE_FORK ? descriptor_receive(d->channel) : -1;
    if (channel < 0) return false;
    const bool is_new = syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0) == 0;
    close(is_new ? d->channel : channel);
    if (!is_new) return false;
    d->channel = channel;
    d->has_copy = false;
    link_send(d, (Message){.kind = MESSAGE_HELLO, .numbers = {(uint64_t)getpid()}});
    return true;
}

void debugger_quit(Debugger *d) {
    link_send(d, (Message){.kind = MESSAGE_QUIT});
    _exit(0);
}
