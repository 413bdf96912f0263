// DatagramChannel, under DatagramSocket too. Java reads and writes the OS's socket addresses itself, in native memory.
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"

#include <string.h>

enum { LARGEST_DATAGRAM = 1 << 16 };

static Buffer arg_datagram(const NativeArgs *args) {
    return native_buffer(arg_long(args, 1), arg_int(args, 2) < LARGEST_DATAGRAM ? arg_int(args, 2) : LARGEST_DATAGRAM);
}

static Value datagram_result(Thread *t, int64_t count) {
    if (count == -ECONNREFUSED) return value_bool(throw_named(t, "java/net/PortUnreachableException", NULL));
    return count == -EAGAIN || count == -EINTR ? value_int((int32_t)io_status(t, count, NULL)) : socket_int(t, count);
}

static bool copy_out(const Thread *t, int64_t address, const void *bytes, int64_t size) {
    return buffer_fill(t, native_buffer(address, size), bytes);
}

static Value receive(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_descriptor(t, args, 0);
    size_t size = arg_datagram(args).size;
    OWNED uint8_t *bytes = memory_alloc(LARGEST_DATAGRAM);
    if (size > LARGEST_DATAGRAM) return socket_int(t, -EFAULT);
    HostAddress sender;
    int64_t count;
    // A refusal of something sent earlier matters only to a connected socket.
    do count = host_receive(t->vm->host, fd, bytes, size, 0, &sender);
    while ((count == -ECONNREFUSED && !arg_bool(args, 4)) || io_wait(t, fd, POLLIN, &count));
    if (count < 0) return datagram_result(t, count);
    bool copied =
        copy_out(t, arg_long(args, 1), bytes, count) && copy_out(t, arg_long(args, 3), &sender.v6, sizeof sender.v6);
    return socket_int(t, copied ? count : -EFAULT);
}

static Value send_to(Thread *t, const NativeArgs *args) {
    HostAddress target = {.size = (socklen_t)arg_int(args, 4)};
    const uint8_t *raw = buffer_bytes(t, arg_native_buffer(args, 3), NATIVE_READ);
    if (!raw || target.size > sizeof target.v6) return socket_int(t, -EFAULT);
    memcpy(target.room, raw, target.size);
    int32_t fd = arg_descriptor(t, args, 0);
    Buffer datagram = arg_datagram(args);
    int64_t count;
    do {
        const uint8_t *bytes = buffer_bytes(t, datagram, NATIVE_READ);
        count = bytes ? host_send(t->vm->host, fd, bytes, datagram.size, 0, &target) : -EFAULT;
    } while (io_wait(t, fd, POLLOUT, &count));
    return datagram_result(t, count);
}

static Value disconnect(Thread *t, const NativeArgs *args) {
    HostAddress nobody = {.size = sizeof nobody.v6, .room = {0}}; // AF_UNSPEC
    return socket_int(t, host_connect(t->vm->host, arg_descriptor(t, args, 0), &nobody));
}

CONSTANT_NATIVE(family4, AF_INET)
CONSTANT_NATIVE(family6, AF_INET6)
CONSTANT_NATIVE(size4, sizeof(struct sockaddr_in))
CONSTANT_NATIVE(size6, sizeof(struct sockaddr_in6))
CONSTANT_NATIVE(family_size, sizeof(sa_family_t))
CONSTANT_NATIVE(family_offset, offsetof(struct sockaddr, sa_family))
CONSTANT_NATIVE(port4_offset, offsetof(struct sockaddr_in, sin_port))
CONSTANT_NATIVE(address4_offset, offsetof(struct sockaddr_in, sin_addr))
CONSTANT_NATIVE(port6_offset, offsetof(struct sockaddr_in6, sin6_port))
CONSTANT_NATIVE(address6_offset, offsetof(struct sockaddr_in6, sin6_addr))
CONSTANT_NATIVE(scope_offset, offsetof(struct sockaddr_in6, sin6_scope_id))
CONSTANT_NATIVE(flow_offset, offsetof(struct sockaddr_in6, sin6_flowinfo))

static const Native channel_natives[] = {
    NATIVE("receive0", "(Ljava/io/FileDescriptor;JIJZ)I", receive),
    NATIVE("send0", "(Ljava/io/FileDescriptor;JIJI)I", send_to),
    NATIVE("disconnect0", "(Ljava/io/FileDescriptor;Z)V", disconnect),
    {0},
};

static const Native layout_natives[] = {
    NATIVE("AFINET", "()I", family4),
    NATIVE("AFINET6", "()I", family6),
    NATIVE("sizeofSockAddr4", "()I", size4),
    NATIVE("sizeofSockAddr6", "()I", size6),
    NATIVE("sizeofFamily", "()I", family_size),
    NATIVE("offsetFamily", "()I", family_offset),
    NATIVE("offsetSin4Port", "()I", port4_offset),
    NATIVE("offsetSin4Addr", "()I", address4_offset),
    NATIVE("offsetSin6Port", "()I", port6_offset),
    NATIVE("offsetSin6Addr", "()I", address6_offset),
    NATIVE("offsetSin6ScopeId", "()I", scope_offset),
    NATIVE("offsetSin6FlowInfo", "()I", flow_offset),
    {0},
};

static const Native packet_natives[] = {NATIVE("init", "()V", native_nothing_to_do), {0}};

const NativeClass datagrams_family[] = {
    NATIVE_CLASS("sun/nio/ch/DatagramChannelImpl", channel_natives),
    NATIVE_CLASS("sun/nio/ch/NativeSocketAddress", layout_natives),
    NATIVE_CLASS("java/net/DatagramPacket", packet_natives, .releases = IN_17),
    {0},
};
