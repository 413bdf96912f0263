// Between java.net's addresses and the OS's, and what the socket natives share. Whatever throws or makes an object may
// collect; a function that makes one returns NULL with an exception pending.
#pragma once

#include "vm/host/sockets.h"
#include "vm/natives/io/support.h"

// Whether the machine has IPv6 and java.net.preferIPv4Stack is not set. Its first call may collect.
bool ipv6_is_available(Thread *t);

// From the 4 or 16 bytes of a byte[], or from an InetAddress. Never collect.
HostAddress address_of_bytes(const Vm *vm, Object *bytes);
HostAddress address_of_inet(const Vm *vm, const Object *inet);
// The InetAddress that is argument `n` and the port that follows it, in the form that a socket of the family that
// `prefer_ipv6` gave takes. False with SocketException pending.
bool arg_socket_address(Thread *t, const NativeArgs *args, int32_t n, bool prefer_ipv6, HostAddress *address);

// `name` holds the host's name, or NULL. An IPv4 address inside an IPv6 one gives an Inet4Address.
Object *inet_address_new(Thread *t, const HostAddress *address, Handle name);
// The port lies at the same place in both families.
static inline int32_t address_port(const HostAddress *address) { return ntohs(address->v4.sin_port); }

static inline const char *address_path(const HostAddress *address) {
    return address->room + offsetof(struct sockaddr_un, sun_path);
}

// If `result` is a failure, throws the kind of SocketException that fits it and returns false.
bool socket_check(Thread *t, int64_t result);
// For a native that returns an int, or nothing.
Value socket_int(Thread *t, int64_t result);

// The option's value, which is not negative, or a failure.
int32_t socket_option(const Thread *t, int32_t fd, int32_t level, int32_t name);
int32_t socket_set_option(const Thread *t, int32_t fd, int32_t level, int32_t name, int32_t value);

// These two wait if the socket is a blocking one, and return 1 or an IO_ status.
Value socket_connect(Thread *t, int32_t fd, const HostAddress *address);
// On the FileDescriptor that is argument 0, into the one that is argument 1.
int32_t socket_accept(Thread *t, const NativeArgs *args, HostAddress *peer);
