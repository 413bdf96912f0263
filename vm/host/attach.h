// The socket through which another process attaches, as the JDK's attach API expects it of HotSpot: /tmp/.java_pidPID,
// opened when SIGQUIT comes with a file .attach_pidPID. The run learns only of connections, so one that nobody
// attaches to logs nothing. See host.h for the conventions.
#pragma once

#include "vm/host/host.h"

// host_poll reports it when connections wait. No thread need wait on the socket, which would hide a deadlock.
enum { HOST_ATTACH_SIGNAL = 63 };

#define HOST_ATTACH_FOLDER "/tmp"

// From now on SIGQUIT may open the socket. With `opens_now`, it need not.
void host_attach_allow(Host *host, bool opens_now);
// The next connection from a process of the same user, or -EAGAIN. Any other is closed unread.
int32_t host_attach_accept(Host *host);
