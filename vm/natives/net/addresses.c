#include "vm/natives/net/addresses.h"

#include "vm/natives/library.h"

#include <string.h>

// A kernel may have IPv6 and yet no interface with it, not even the loopback one.
static bool host_has_ipv6(Host *host) {
    int32_t fd = host_socket(host, AF_INET6, SOCK_STREAM);
    if (fd < 0) return false;
    host_close_descriptor(host, fd);
    OWNED uint8_t *interfaces = NULL;
    return host_read_file(host, "/proc/net/if_inet6", &interfaces) > 0;
}

bool ipv6_is_available(Thread *t) {
    NativeState *state = t->vm->natives;
    if (state->ipv6_is_known) return state->has_ipv6;
    Handle property = handle_new(t, string_new(t, "java.net.preferIPv4Stack"));
    bool unwanted = handle_get(property) && CALL_JDK(t, Boolean_getBoolean, pass_ref(property)).i;
    if (thread_has_exception(t)) return false;
    state->has_ipv6 = !unwanted && host_has_ipv6(t->vm->host);
    state->ipv6_is_known = true;
    return state->has_ipv6;
}

static HostAddress ipv4_address(in_addr_t bits) {
    HostAddress address = {.size = sizeof address.v4, .room = {0}};
    address.v4.sin_family = AF_INET;
    address.v4.sin_addr.s_addr = bits;
    return address;
}

static HostAddress ipv6_address(const uint8_t *bytes) {
    HostAddress address = {.size = sizeof address.v6, .room = {0}};
    address.v6.sin6_family = AF_INET6;
    memcpy(&address.v6.sin6_addr, bytes, sizeof address.v6.sin6_addr);
    return address;
}

HostAddress address_of_bytes(const Vm *vm, Object *bytes) {
    if (array_length(vm, bytes) == sizeof(struct in6_addr)) return ipv6_address(ARRAY_ELEMENTS(uint8_t, vm, bytes));
    return ipv4_address(array_length(vm, bytes) == sizeof(in_addr_t) ? *ARRAY_ELEMENTS(in_addr_t, vm, bytes) : 0);
}

HostAddress address_of_inet(const Vm *vm, const Object *inet) {
    if (!object_is_instance(vm, inet, vm->jdk.classes[CLASS_Inet6Address]))
        return ipv4_address(
            htonl(JDK_VALUE(uint32_t, vm, JDK_REF(vm, inet, InetAddress_holder), InetAddressHolder_address)));
    Object *holder = JDK_REF(vm, inet, Inet6Address_holder6);
    HostAddress address = address_of_bytes(vm, JDK_REF(vm, holder, Inet6AddressHolder_ipaddress));
    address.v6.sin6_scope_id = JDK_VALUE(uint32_t, vm, holder, Inet6AddressHolder_scope_id);
    return address;
}

// As ::ffff:a.b.c.d, except that the wildcard becomes IPv6's, which covers both families.
static HostAddress widen(const HostAddress *v4) {
    struct in6_addr mapped = {0};
    mapped.s6_addr32[3] = v4->v4.sin_addr.s_addr;
    if (mapped.s6_addr32[3] != INADDR_ANY) mapped.s6_addr32[2] = htonl(0xffff);
    return ipv6_address(mapped.s6_addr);
}

bool arg_socket_address(Thread *t, const NativeArgs *args, int32_t n, bool prefer_ipv6, HostAddress *address) {
    bool is_ipv6_socket = prefer_ipv6 && ipv6_is_available(t);
    if (thread_has_exception(t)) return false;
    if (!arg_object(args, n)) return throw_plain(t, CLASS_NullPointerException);
    *address = address_of_inet(t->vm, arg_object(args, n));
    if (is_ipv6_socket && address->any.sa_family == AF_INET) *address = widen(address);
    address->v4.sin_port = htons((uint16_t)arg_int(args, n + 1));
    return is_ipv6_socket || address->any.sa_family == AF_INET ||
           throw_named(t, "java/net/SocketException", "Protocol family unavailable");
}

Object *inet_address_new(Thread *t, const HostAddress *address, Handle name) {
    const struct in6_addr *wide = &address->v6.sin6_addr;
    if (address->any.sa_family != AF_INET6 || IN6_IS_ADDR_V4MAPPED(wide)) {
        in_addr_t bits = address->any.sa_family == AF_INET6 ? wide->s6_addr32[3] : address->v4.sin_addr.s_addr;
        return CONSTRUCT_JDK(t, Inet4Address_of, pass_ref(name), pass_int((int32_t)ntohl(bits)));
    }
    HANDLE_SCOPE(t);
    Handle bytes = handle_new(t, byte_array_new(t, wide->s6_addr, sizeof *wide));
    if (!handle_get(bytes)) return NULL;
    int32_t scope = address->v6.sin6_scope_id ? (int32_t)address->v6.sin6_scope_id : -1;
    return CONSTRUCT_JDK(t, Inet6Address_of, pass_ref(name), pass_ref(bytes), pass_int(scope));
}

static const char *exception_for(int64_t error) {
    switch (error) {
    case EPROTO: return "java/net/ProtocolException";
    case ECONNREFUSED:
    case ETIMEDOUT:
    case ENOTCONN: return "java/net/ConnectException";
    case EHOSTUNREACH: return "java/net/NoRouteToHostException";
    case EADDRINUSE:
    case EADDRNOTAVAIL:
    case EACCES: return "java/net/BindException";
    default: return "java/net/SocketException";
    }
}

bool socket_check(Thread *t, int64_t result) {
    if (result < 0) throw_errno(t, exception_for(-result), result);
    return result >= 0;
}

Value socket_int(Thread *t, int64_t result) { return value_int(socket_check(t, result) ? (int32_t)result : IO_THROWN); }

int32_t socket_option(const Thread *t, int32_t fd, int32_t level, int32_t name) {
    int32_t value, status = host_option_get(t->vm->host, fd, level, name, &value, sizeof value);
    return status < 0 ? status : value & INT32_MAX;
}

int32_t socket_set_option(const Thread *t, int32_t fd, int32_t level, int32_t name, int32_t value) {
    return host_option_set(t->vm->host, fd, level, name, &value, sizeof value);
}

Value socket_connect(Thread *t, int32_t fd, const HostAddress *address) {
    Host *host = t->vm->host;
    int64_t status;
    // A Unix socket whose listener has a full backlog gives -EAGAIN, and nothing to poll for.
    while ((status = host_connect(host, fd, address)) == -EAGAIN && !host_is_nonblocking(host, fd))
        if (!io_pause(t)) return value_int(IO_INTERRUPTED);
    if (status == -EINPROGRESS) {
        status = -EAGAIN;
        if (!io_wait(t, fd, POLLOUT, &status)) return value_int(status == -EINTR ? IO_INTERRUPTED : IO_UNAVAILABLE);
        int32_t error = socket_option(t, fd, SOL_SOCKET, SO_ERROR);
        status = error > 0 ? -error : error;
    }
    return socket_int(t, status < 0 ? status : 1);
}

int32_t socket_accept(Thread *t, const NativeArgs *args, HostAddress *peer) {
    int32_t listener = arg_descriptor(t, args, 0);
    int64_t fd;
    do fd = host_accept(t->vm->host, listener, peer);
    while (fd == -ECONNABORTED || io_wait(t, listener, POLLIN, &fd));
    if (fd < 0) return (int32_t)io_status(t, fd, "java/io/IOException");
    JDK_VALUE(int32_t, t->vm, arg_object(args, 1), FileDescriptor_fd) = (int32_t)fd;
    return 1;
}
