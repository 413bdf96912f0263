// sun.nio.ch.Net, under every TCP and UDP socket: making, connecting and waiting.
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"
#include "vm/scheduler/scheduler.h"

#include <fcntl.h>

static Value has_ipv6(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_bool(ipv6_is_available(t));
}

// A datagram socket hears only the groups that it joins, and its multicasts stay on the link.
static int32_t set_defaults(const Thread *t, int32_t fd, bool ipv6, bool stream, bool reuse) {
    int32_t status = ipv6 ? socket_set_option(t, fd, IPPROTO_IPV6, IPV6_V6ONLY, 0) : 0;
    if (status == 0 && reuse) status = socket_set_option(t, fd, SOL_SOCKET, SO_REUSEADDR, 1);
    if (status < 0 || stream) return status;
    socket_set_option(t, fd, IPPROTO_IP, IP_MULTICAST_ALL, 0);
    if (ipv6) socket_set_option(t, fd, IPPROTO_IPV6, IPV6_MULTICAST_ALL, 0);
    return ipv6 ? socket_set_option(t, fd, IPPROTO_IPV6, IPV6_MULTICAST_HOPS, 1) : 0;
}

static Value open_socket(Thread *t, const NativeArgs *args) {
    bool ipv6 = arg_bool(args, 0) && ipv6_is_available(t), stream = arg_bool(args, 1);
    int32_t fd = host_socket(t->vm->host, ipv6 ? AF_INET6 : AF_INET, stream ? SOCK_STREAM : SOCK_DGRAM);
    int32_t status = fd < 0 ? fd : set_defaults(t, fd, ipv6, stream, arg_bool(args, 2));
    if (fd >= 0 && status < 0) host_close_descriptor(t->vm->host, fd);
    return socket_int(t, status < 0 ? status : fd);
}

static Value bind_socket(Thread *t, const NativeArgs *args) {
    HostAddress address;
    if (!arg_socket_address(t, args, 3, arg_bool(args, 1), &address)) return value_none();
    return socket_int(t, host_bind(t->vm->host, arg_descriptor(t, args, 0), &address));
}

static Value listen_on(Thread *t, const NativeArgs *args) {
    return socket_int(t, host_listen(t->vm->host, arg_descriptor(t, args, 0), arg_int(args, 1)));
}

static Value connect_socket(Thread *t, const NativeArgs *args) {
    HostAddress address;
    if (!arg_socket_address(t, args, 2, arg_bool(args, 0), &address)) return value_none();
    return socket_connect(t, arg_descriptor(t, args, 1), &address);
}

static Value accept_connection(Thread *t, const NativeArgs *args) {
    HostAddress peer;
    int32_t status = socket_accept(t, args, &peer);
    if (status < 0) return value_int(status);
    Handle inet = handle_new(t, inet_address_new(t, &peer, handle_new(t, NULL)));
    if (!handle_get(inet)) return value_none();
    Object *both = CONSTRUCT_JDK(t, InetSocketAddress_of, pass_ref(inet), pass_int(address_port(&peer)));
    if (both) array_store_ref(t, arg_object(args, 2), 0, both);
    return value_int(status);
}

// Java's SHUT_ values are the OS's.
static Value shut_down(Thread *t, const NativeArgs *args) {
    int32_t status = host_shutdown(t->vm->host, arg_descriptor(t, args, 0), arg_int(args, 1));
    return socket_int(t, status == -ENOTCONN ? 0 : status);
}

static Value port_at(Thread *t, int32_t fd, HostSocketEnd end) {
    HostAddress address;
    int32_t status = host_socket_address(t->vm->host, fd, end, &address);
    return socket_int(t, status < 0 ? status : address_port(&address));
}

static Value address_at(Thread *t, int32_t fd, HostSocketEnd end) {
    HostAddress address;
    if (!socket_check(t, host_socket_address(t->vm->host, fd, end, &address))) return value_none();
    return value_ref(inet_address_new(t, &address, handle_new(t, NULL)));
}

static Value local_port(Thread *t, const NativeArgs *args) {
    return port_at(t, arg_descriptor(t, args, 0), HOST_THIS_END);
}

static Value remote_port(Thread *t, const NativeArgs *args) {
    return port_at(t, arg_descriptor(t, args, 0), HOST_OTHER_END);
}

static Value local_address(Thread *t, const NativeArgs *args) {
    return address_at(t, arg_descriptor(t, args, 0), HOST_THIS_END);
}

static Value remote_address(Thread *t, const NativeArgs *args) {
    return address_at(t, arg_descriptor(t, args, 0), HOST_OTHER_END);
}

static int32_t await_events(Thread *t, int32_t fd, int32_t events, int64_t millis) {
    HostWait wait = {.id = fd, .events = (uint16_t)events};
    scheduler_await_outside(t, &wait, 1, io_timeout(millis));
    return wait.ready;
}

static Value poll_socket(Thread *t, const NativeArgs *args) {
    return value_int(await_events(t, arg_descriptor(t, args, 0), arg_int(args, 1), arg_long(args, 2)));
}

static bool check_connected(Thread *t, int32_t fd) {
    int32_t error = socket_option(t, fd, SOL_SOCKET, SO_ERROR);
    return socket_check(t, error > 0 ? -error : error);
}

static Value poll_connect(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_descriptor(t, args, 0), events = await_events(t, fd, POLLOUT, arg_long(args, 1));
    return value_bool(events && check_connected(t, fd) && socket_check(t, events & POLLHUP ? -ENOTCONN : 0));
}

static Value check_connect(Thread *t, const NativeArgs *args) {
    return value_bool(check_connected(t, arg_int(args, 0)));
}

static Value available(Thread *t, const NativeArgs *args) {
    return socket_int(t, host_available(t->vm->host, arg_descriptor(t, args, 0)));
}

static Value send_urgent(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_descriptor(t, args, 0);
    int64_t count;
    do count = host_send(t->vm->host, fd, &(uint8_t){(uint8_t)arg_int(args, 1)}, 1, MSG_OOB, NULL);
    while (io_wait(t, fd, POLLOUT, &count));
    return value_int((int32_t)io_status(t, count, "java/io/IOException"));
}

static Value discard_urgent(Thread *t, const NativeArgs *args) {
    return value_bool(host_receive(t->vm->host, arg_descriptor(t, args, 0), &(uint8_t){0}, 1, MSG_OOB, NULL) > 0);
}

// ---- System.inheritedChannel: a socket in place of stdin, as inetd gives

static Value duplicate(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_duplicate(t->vm->host, arg_int(args, 0)));
}

static Value replace(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_replace(t->vm->host, arg_int(args, 0), arg_int(args, 1)));
}

static Value open_device(Thread *t, const NativeArgs *args) {
    enum { READ_ONLY, WRITE_ONLY };
    OWNED_TEXT path = arg_text(t, args, 0);
    int32_t flags = O_RDWR;
    if (arg_int(args, 1) == READ_ONLY) flags = O_RDONLY;
    if (arg_int(args, 1) == WRITE_ONLY) flags = O_WRONLY;
    return path ? int_or_io_exception(t, io_open(t, AT_FDCWD, path, flags, 0)) : value_none();
}

static Value close_inherited(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_close_descriptor(t->vm->host, arg_int(args, 0)));
}

// Java's SOCK_STREAM and SOCK_DGRAM are the OS's.
static Value socket_type(Thread *t, const NativeArgs *args) {
    int32_t type = socket_option(t, arg_int(args, 0), SOL_SOCKET, SO_TYPE);
    if (type != SOCK_STREAM && type != SOCK_DGRAM) return value_int(-1);
    host_status_flags(t->vm->host, arg_int(args, 0), O_NONBLOCK); // like every other socket of Tenure's
    return value_int(type);
}

static Value socket_family(Thread *t, const NativeArgs *args) {
    switch (socket_option(t, arg_int(args, 0), SOL_SOCKET, SO_DOMAIN)) {
    case AF_INET: return value_int(1);
    case AF_INET6: return value_int(2);
    case AF_UNIX: return value_int(3);
    default: return value_int(-1);
    }
}

static bool find_peer(const Thread *t, const NativeArgs *args, HostAddress *peer) {
    return host_socket_address(t->vm->host, arg_int(args, 0), HOST_OTHER_END, peer) == 0;
}

static Value is_connected(Thread *t, const NativeArgs *args) {
    return value_bool(find_peer(t, args, &(HostAddress){0}));
}

static Value peer_address(Thread *t, const NativeArgs *args) {
    HostAddress peer;
    return value_ref(find_peer(t, args, &peer) ? inet_address_new(t, &peer, handle_new(t, NULL)) : NULL);
}

static Value peer_path(Thread *t, const NativeArgs *args) {
    HostAddress peer;
    return value_ref(find_peer(t, args, &peer) ? bytes_of_text(t, address_path(&peer)) : NULL);
}

static Value peer_port(Thread *t, const NativeArgs *args) {
    HostAddress peer;
    return value_int(find_peer(t, args, &peer) ? address_port(&peer) : -1);
}

CONSTANT_NATIVE(true_on_linux, true)
CONSTANT_NATIVE(false_on_linux, false)
CONSTANT_NATIVE(no_exclusive_bind, -1)
CONSTANT_NATIVE(poll_in, POLLIN)
CONSTANT_NATIVE(poll_out, POLLOUT)
CONSTANT_NATIVE(poll_error, POLLERR)
CONSTANT_NATIVE(poll_hang_up, POLLHUP)
CONSTANT_NATIVE(poll_invalid, POLLNVAL)

static const Native net_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("isIPv6Available0", "()Z", has_ipv6),
    NATIVE("isReusePortAvailable0", "()Z", true_on_linux),
    NATIVE("isExclusiveBindAvailable", "()I", no_exclusive_bind),
    NATIVE("shouldShutdownWriteBeforeClose0", "()Z", false_on_linux, .presence = IN_SOME_UPDATES),
    NATIVE("shouldSetBothIPv4AndIPv6Options0", "()Z", true_on_linux),
    NATIVE("canIPv6SocketJoinIPv4Group0", "()Z", true_on_linux),
    NATIVE("canJoin6WithIPv4Group0", "()Z", false_on_linux),
    NATIVE("canUseIPv6OptionsWithIPv4LocalAddress0", "()Z", true_on_linux),
    NATIVE("socket0", "(ZZZZ)I", open_socket),
    NATIVE("bind0", "(Ljava/io/FileDescriptor;ZZLjava/net/InetAddress;I)V", bind_socket),
    NATIVE("listen", "(Ljava/io/FileDescriptor;I)V", listen_on),
    NATIVE("connect0", "(ZLjava/io/FileDescriptor;Ljava/net/InetAddress;I)I", connect_socket),
    NATIVE("accept", "(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;[Ljava/net/InetSocketAddress;)I",
           accept_connection),
    NATIVE("shutdown", "(Ljava/io/FileDescriptor;I)V", shut_down),
    NATIVE("localPort", "(Ljava/io/FileDescriptor;)I", local_port),
    NATIVE("localInetAddress", "(Ljava/io/FileDescriptor;)Ljava/net/InetAddress;", local_address),
    NATIVE("remotePort", "(Ljava/io/FileDescriptor;)I", remote_port),
    NATIVE("remoteInetAddress", "(Ljava/io/FileDescriptor;)Ljava/net/InetAddress;", remote_address),
    NATIVE("poll", "(Ljava/io/FileDescriptor;IJ)I", poll_socket),
    NATIVE("pollConnect", "(Ljava/io/FileDescriptor;J)Z", poll_connect),
    NATIVE("available", "(Ljava/io/FileDescriptor;)I", available),
    NATIVE("sendOOB", "(Ljava/io/FileDescriptor;B)I", send_urgent),
    NATIVE("discardOOB", "(Ljava/io/FileDescriptor;)Z", discard_urgent),
    NATIVE("pollinValue", "()S", poll_in),
    NATIVE("polloutValue", "()S", poll_out),
    NATIVE("pollconnValue", "()S", poll_out),
    NATIVE("pollerrValue", "()S", poll_error),
    NATIVE("pollhupValue", "()S", poll_hang_up),
    NATIVE("pollnvalValue", "()S", poll_invalid),
    {0},
};

static const Native inherited_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("dup", "(I)I", duplicate),
    NATIVE("dup2", "(II)V", replace),
    NATIVE("open0", "(Ljava/lang/String;I)I", open_device),
    NATIVE("close0", "(I)V", close_inherited),
    NATIVE("soType0", "(I)I", socket_type),
    NATIVE("addressFamily", "(I)I", socket_family),
    NATIVE("isConnected", "(I)Z", is_connected),
    NATIVE("inetPeerAddress0", "(I)Ljava/net/InetAddress;", peer_address),
    NATIVE("unixPeerAddress0", "(I)[B", peer_path),
    NATIVE("peerPort0", "(I)I", peer_port),
    {0},
};

static const Native family_natives[] = {
    NATIVE("isIPv6Supported", "()Z", has_ipv6),
    NATIVE("isIPv4Available", "()Z", true_on_linux, .releases = SINCE_21),
    {0},
};

static const Native asynchronous_natives[] = {NATIVE("checkConnect", "(I)V", check_connect), {0}};

const NativeClass sockets_family[] = {
    NATIVE_CLASS("sun/nio/ch/Net", net_natives),
    NATIVE_CLASS("sun/nio/ch/InheritedChannel", inherited_natives),
    NATIVE_CLASS("sun/nio/ch/UnixAsynchronousSocketChannelImpl", asynchronous_natives),
    NATIVE_CLASS("java/net/InetAddressImplFactory", family_natives, .releases = IN_17),
    NATIVE_CLASS("java/net/InetAddress", family_natives, .releases = SINCE_21),
    {0},
};
