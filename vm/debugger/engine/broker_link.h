// A replay's talk with the broker. Once that has gone, any of these ends the process.
#pragma once

#include "vm/debugger/engine/debugger.h"

void link_send(const Debugger *d, Message message);
// The caller frees these two.
Message link_receive(const Debugger *d);
Message link_ask(const Debugger *d, Message message);
// Whether the reply is YES.
bool link_confirm(const Debugger *d, Message message);
// Awaits a FORK or a NO. Returns true in the new process.
bool link_fork(Debugger *d);

static inline Message message_of_text(MessageKind kind, const char *text) {
    return (Message){.kind = kind, .bytes = (const uint8_t *)text, .size = strlen(text)};
}
