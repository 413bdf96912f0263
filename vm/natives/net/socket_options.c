// Socket options, multicast membership among them.
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"

#include <netinet/tcp.h>

static Value checked(Thread *t, int32_t result) {
    return result < 0 ? throw_errno(t, "java/net/SocketException", result) : value_int(result);
}

static Value get_option(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_descriptor(t, args, 0), level = arg_int(args, 2), name = arg_int(args, 3);
    if (level == SOL_SOCKET && name == SO_LINGER) {
        struct linger linger;
        checked(t, host_option_get(t->vm->host, fd, level, name, &linger, sizeof linger));
        return value_int(linger.l_onoff ? linger.l_linger : -1);
    }
    int32_t value = socket_option(t, fd, level, name);
    // Linux doubles a buffer's size, for its own bookkeeping.
    bool is_doubled = arg_bool(args, 1) && level == SOL_SOCKET && (name == SO_SNDBUF || name == SO_RCVBUF);
    return checked(t, is_doubled && value > 0 ? value / 2 : value);
}

static Value set_option(Thread *t, const NativeArgs *args) {
    enum { SMALLEST_RECEIVE_BUFFER = 2304 };
    int32_t fd = arg_descriptor(t, args, 0), level = arg_int(args, 2), name = arg_int(args, 3),
            value = arg_int(args, 4);
    if (level == SOL_SOCKET && name == SO_LINGER) {
        struct linger linger = {.l_onoff = value >= 0, .l_linger = value >= 0 ? value : 0};
        return checked(t, host_option_set(t->vm->host, fd, level, name, &linger, sizeof linger));
    }
    if (arg_bool(args, 1) && level == SOL_SOCKET && name == SO_RCVBUF && value < SMALLEST_RECEIVE_BUFFER)
        value = SMALLEST_RECEIVE_BUFFER;
    return checked(t, socket_set_option(t, fd, level, name, value));
}

// These four take a flag, a socket, a group, an interface and a source, and return 0, or -2 if the OS cannot do it.
static Value change_membership(Thread *t, const NativeArgs *args, int32_t level, int32_t name, const void *request,
                               size_t size) {
    int32_t status = host_option_set(t->vm->host, arg_descriptor(t, args, 1), level, name, request, size);
    bool unsupported = arg_bool(args, 0) && (status == -ENOPROTOOPT || status == -EOPNOTSUPP);
    return unsupported ? value_int(IO_UNAVAILABLE) : socket_int(t, status);
}

static struct in_addr arg_ipv4(const NativeArgs *args, int32_t n) {
    return (struct in_addr){htonl((uint32_t)arg_int(args, n))};
}

static Value change_source4(Thread *t, const NativeArgs *args, int32_t name) {
    struct ip_mreq_source request = {
        .imr_multiaddr = arg_ipv4(args, 2), .imr_interface = arg_ipv4(args, 3), .imr_sourceaddr = arg_ipv4(args, 4)};
    return change_membership(t, args, IPPROTO_IP, name, &request, sizeof request);
}

static Value join_or_drop4(Thread *t, const NativeArgs *args) {
    bool join = arg_bool(args, 0);
    if (arg_int(args, 4)) return change_source4(t, args, join ? IP_ADD_SOURCE_MEMBERSHIP : IP_DROP_SOURCE_MEMBERSHIP);
    struct ip_mreq request = {.imr_multiaddr = arg_ipv4(args, 2), .imr_interface = arg_ipv4(args, 3)};
    return change_membership(t, args, IPPROTO_IP, join ? IP_ADD_MEMBERSHIP : IP_DROP_MEMBERSHIP, &request,
                             sizeof request);
}

static Value block_or_unblock4(Thread *t, const NativeArgs *args) {
    return change_source4(t, args, arg_bool(args, 0) ? IP_BLOCK_SOURCE : IP_UNBLOCK_SOURCE);
}

static Value change_source6(Thread *t, const NativeArgs *args, int32_t name) {
    struct group_source_req request = {.gsr_interface = (uint32_t)arg_int(args, 3)};
    *(struct sockaddr_in6 *)&request.gsr_group = address_of_bytes(t->vm, arg_object(args, 2)).v6;
    *(struct sockaddr_in6 *)&request.gsr_source = address_of_bytes(t->vm, arg_object(args, 4)).v6;
    return change_membership(t, args, IPPROTO_IPV6, name, &request, sizeof request);
}

static Value join_or_drop6(Thread *t, const NativeArgs *args) {
    bool join = arg_bool(args, 0);
    if (arg_object(args, 4)) return change_source6(t, args, join ? MCAST_JOIN_SOURCE_GROUP : MCAST_LEAVE_SOURCE_GROUP);
    struct ipv6_mreq request = {address_of_bytes(t->vm, arg_object(args, 2)).v6.sin6_addr, (uint32_t)arg_int(args, 3)};
    return change_membership(t, args, IPPROTO_IPV6, join ? IPV6_JOIN_GROUP : IPV6_LEAVE_GROUP, &request,
                             sizeof request);
}

static Value block_or_unblock6(Thread *t, const NativeArgs *args) {
    return change_source6(t, args, arg_bool(args, 0) ? MCAST_BLOCK_SOURCE : MCAST_UNBLOCK_SOURCE);
}

static Value set_interface4(Thread *t, const NativeArgs *args) {
    struct in_addr interface = arg_ipv4(args, 1);
    int32_t fd = arg_descriptor(t, args, 0);
    return socket_int(t, host_option_set(t->vm->host, fd, IPPROTO_IP, IP_MULTICAST_IF, &interface, sizeof interface));
}

static Value get_interface4(Thread *t, const NativeArgs *args) {
    struct in_addr interface;
    int32_t fd = arg_descriptor(t, args, 0);
    socket_check(t, host_option_get(t->vm->host, fd, IPPROTO_IP, IP_MULTICAST_IF, &interface, sizeof interface));
    return value_int((int32_t)ntohl(interface.s_addr));
}

static Value set_interface6(Thread *t, const NativeArgs *args) {
    return socket_int(
        t, socket_set_option(t, arg_descriptor(t, args, 0), IPPROTO_IPV6, IPV6_MULTICAST_IF, arg_int(args, 1)));
}

static Value get_interface6(Thread *t, const NativeArgs *args) {
    return socket_int(t, socket_option(t, arg_descriptor(t, args, 0), IPPROTO_IPV6, IPV6_MULTICAST_IF));
}

// ---- jdk.net.ExtendedSocketOptions

#define TCP_OPTION_NATIVES(name, option)                                                                  \
    static Value get_##name(Thread *t, const NativeArgs *args) {                                          \
        return checked(t, socket_option(t, arg_int(args, 0), IPPROTO_TCP, option));                       \
    }                                                                                                     \
    static Value set_##name(Thread *t, const NativeArgs *args) {                                          \
        return checked(t, socket_set_option(t, arg_int(args, 0), IPPROTO_TCP, option, arg_int(args, 1))); \
    }

TCP_OPTION_NATIVES(probes, TCP_KEEPCNT)
TCP_OPTION_NATIVES(idle_time, TCP_KEEPIDLE)
TCP_OPTION_NATIVES(probe_interval, TCP_KEEPINTVL)
TCP_OPTION_NATIVES(quick_ack, TCP_QUICKACK)

static Value get_queue_id(Thread *t, const NativeArgs *args) {
    return checked(t, socket_option(t, arg_int(args, 0), SOL_SOCKET, SO_INCOMING_NAPI_ID));
}

static Value get_dont_fragment(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_int(args, 0);
    int32_t mode = arg_bool(args, 1) ? socket_option(t, fd, IPPROTO_IPV6, IPV6_MTU_DISCOVER)
                                     : socket_option(t, fd, IPPROTO_IP, IP_MTU_DISCOVER);
    return checked(t, mode < 0 ? mode : mode == IP_PMTUDISC_DO);
}

// An IPv6 socket sends IPv4 packets too.
static Value set_dont_fragment(Thread *t, const NativeArgs *args) {
    int32_t fd = arg_int(args, 0), mode = arg_bool(args, 1) ? IP_PMTUDISC_DO : IP_PMTUDISC_DONT;
    int32_t status = arg_bool(args, 2) ? socket_set_option(t, fd, IPPROTO_IPV6, IPV6_MTU_DISCOVER, mode) : 0;
    return checked(t, status < 0 ? status : socket_set_option(t, fd, IPPROTO_IP, IP_MTU_DISCOVER, mode));
}

// The user in the upper half, and the group in the lower.
static Value peer_credentials(Thread *t, const NativeArgs *args) {
    struct ucred peer;
    int32_t status = host_option_get(t->vm->host, arg_int(args, 0), SOL_SOCKET, SO_PEERCRED, &peer, sizeof peer);
    checked(t, status == 0 && peer.uid == (uid_t)-1 ? -ENOTCONN : status);
    return value_long((int64_t)((uint64_t)peer.uid << 32 | peer.gid));
}

CONSTANT_NATIVE(true_on_linux, true)

static const Native net_natives[] = {
    NATIVE("getIntOption0", "(Ljava/io/FileDescriptor;ZII)I", get_option),
    NATIVE("setIntOption0", "(Ljava/io/FileDescriptor;ZIIIZ)V", set_option),
    NATIVE("joinOrDrop4", "(ZLjava/io/FileDescriptor;III)I", join_or_drop4),
    NATIVE("blockOrUnblock4", "(ZLjava/io/FileDescriptor;III)I", block_or_unblock4),
    NATIVE("joinOrDrop6", "(ZLjava/io/FileDescriptor;[BI[B)I", join_or_drop6),
    NATIVE("blockOrUnblock6", "(ZLjava/io/FileDescriptor;[BI[B)I", block_or_unblock6),
    NATIVE("setInterface4", "(Ljava/io/FileDescriptor;I)V", set_interface4),
    NATIVE("getInterface4", "(Ljava/io/FileDescriptor;)I", get_interface4),
    NATIVE("setInterface6", "(Ljava/io/FileDescriptor;I)V", set_interface6),
    NATIVE("getInterface6", "(Ljava/io/FileDescriptor;)I", get_interface6),
    {0},
};

static const Native extended_natives[] = {
    NATIVE("keepAliveOptionsSupported0", "()Z", true_on_linux),
    NATIVE("quickAckSupported0", "()Z", true_on_linux),
    NATIVE("incomingNapiIdSupported0", "()Z", true_on_linux),
    NATIVE("getTcpKeepAliveProbes0", "(I)I", get_probes, .presence = IN_SOME_UPDATES),
    NATIVE("getTcpkeepAliveProbes0", "(I)I", get_probes, .presence = IN_SOME_UPDATES),
    NATIVE("setTcpKeepAliveProbes0", "(II)V", set_probes, .presence = IN_SOME_UPDATES),
    NATIVE("setTcpkeepAliveProbes0", "(II)V", set_probes, .presence = IN_SOME_UPDATES),
    NATIVE("getTcpKeepAliveTime0", "(I)I", get_idle_time),
    NATIVE("setTcpKeepAliveTime0", "(II)V", set_idle_time),
    NATIVE("getTcpKeepAliveIntvl0", "(I)I", get_probe_interval),
    NATIVE("setTcpKeepAliveIntvl0", "(II)V", set_probe_interval),
    NATIVE("getQuickAck0", "(I)Z", get_quick_ack),
    NATIVE("setQuickAck0", "(IZ)V", set_quick_ack),
    NATIVE("getIncomingNapiId0", "(I)I", get_queue_id),
    NATIVE("getIpDontFragment0", "(IZ)Z", get_dont_fragment, .releases = SINCE_21),
    NATIVE("setIpDontFragment0", "(IZZ)V", set_dont_fragment, .releases = SINCE_21),
    NATIVE("getSoPeerCred0", "(I)J", peer_credentials),
    {0},
};

const NativeClass socket_options_family[] = {
    NATIVE_CLASS("sun/nio/ch/Net", net_natives),
    NATIVE_CLASS("jdk/net/LinuxSocketOptions", extended_natives),
    {0},
};
