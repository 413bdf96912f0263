// Names, addresses and reachability for InetAddress, and the network settings that the class library asks for.
#include "support/containers.h"
#include "vm/host/network.h"
#include "vm/host/platform.h"
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>

// Reads a look-up's answer and closes `fd`. *body, a growable array, gets what follows the first byte, and a NUL.
static bool await_answer(Thread *t, int32_t fd, char **body) {
    char piece[1024];
    for (int64_t count = fd < 0 ? 0 : 1; count > 0;) {
        do count = host_read(t->vm->host, fd, (uint8_t *)piece, sizeof piece, HOST_AT_POSITION);
        while (io_wait(t, fd, POLLIN, &count));
        if (count > 0) memcpy(arraddnptr(*body, (size_t)count), piece, (size_t)count);
    }
    host_close_descriptor(t->vm->host, fd);
    bool found = arrlen(*body) > 0 && (*body)[0] == HOST_LOOK_UP_FOUND;
    if (arrlen(*body) > 0) arrdel(*body, 0);
    arrput(*body, '\0');
    return found;
}

// The family that goes first under java.net.preferIPv6Addresses, or AF_UNSPEC for the order of the OS.
static int preferred_family(const Vm *vm) {
    enum { PREFER_IPV4, PREFER_IPV6 };
    int32_t preference =
        JDK_VALUE(int32_t, vm, vm->jdk.classes[CLASS_InetAddress]->mirror, InetAddress_preferIPv6Address);
    if (preference == PREFER_IPV4) return AF_INET;
    return preference == PREFER_IPV6 ? AF_INET6 : AF_UNSPEC;
}

// The distinct addresses of an answer, as a growable array.
static HostAddress *sort_addresses(const char *body, size_t size, int first_family) {
    HostAddress *sorted = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t at = 0; at + sizeof(HostAddress) <= size; at += sizeof(HostAddress)) {
            HostAddress address;
            memcpy(&address, body + at, sizeof address);
            bool wanted = pass == 1 || address.any.sa_family == first_family;
            for (ptrdiff_t i = 0; wanted && i < arrlen(sorted); i++)
                wanted = memcmp(sorted[i].room, address.room, sizeof address.room) != 0;
            if (wanted) arrput(sorted, address);
        }
    }
    return sorted;
}

static Object *address_array(Thread *t, const char *body, size_t size, Handle name, int first_family) {
    HostAddress *addresses = sort_addresses(body, size, first_family);
    Handle array = jdk_array_new(t, CLASS_InetAddress, (int32_t)arrlen(addresses));
    for (int32_t i = 0; i < arrlen(addresses) && !thread_has_exception(t); i++)
        element_store_made(t, array, i, inet_address_new(t, &addresses[i], name));
    arrfree(addresses);
    return handle_get(array);
}

static Value look_up_name(Thread *t, const NativeArgs *args, int32_t family, int first_family) {
    OWNED_TEXT name = arg_text(t, args, 1);
    if (!name) return value_none();
    char *body = NULL;
    Object *addresses = NULL;
    if (await_answer(t, host_look_up_name(t->vm->host, name, family), &body)) {
        addresses = address_array(t, body, arrlenu(body), arg_handle(args, 1), first_family);
    } else {
        OWNED_TEXT message = text_format("%s: %s", name, body);
        throw_named(t, "java/net/UnknownHostException", message);
    }
    arrfree(body);
    return value_ref(addresses);
}

static Value look_up_ipv4(Thread *t, const NativeArgs *args) { return look_up_name(t, args, AF_INET, AF_INET); }

static Value look_up_any(Thread *t, const NativeArgs *args) {
    return look_up_name(t, args, AF_UNSPEC, preferred_family(t->vm));
}

static Value look_up_by_policy(Thread *t, const NativeArgs *args) {
    enum { IPV4 = 1, IPV6 = 2, IPV4_FIRST = 4, IPV6_FIRST = 8 }; // InetAddressResolver.LookupPolicy
    int32_t policy = arg_int(args, 2), family = AF_UNSPEC, first = AF_UNSPEC;
    if (!(policy & IPV6)) family = AF_INET;
    if (!(policy & IPV4)) family = AF_INET6;
    if (policy & IPV4_FIRST) first = AF_INET;
    if (policy & IPV6_FIRST) first = AF_INET6;
    return look_up_name(t, args, family, first);
}

static Value look_up_address(Thread *t, const NativeArgs *args) {
    HostAddress address = address_of_bytes(t->vm, arg_object(args, 1));
    char *body = NULL;
    bool found = await_answer(t, host_look_up_address(t->vm->host, &address), &body);
    Object *name = found ? string_new(t, body) : NULL;
    arrfree(body);
    if (!found) throw_named(t, "java/net/UnknownHostException", NULL);
    return value_ref(name);
}

static Value machine_name(Thread *t, const NativeArgs *args) {
    (void)args;
    OWNED_TEXT name = NULL;
    return value_ref(string_new(t, host_text(t->vm->host, HOST_MACHINE_NAME, &name) == 0 ? name : "localhost"));
}

// As `java` does without the right to send ICMP: a host that accepts or refuses a connection to its echo port is there.
static bool answers(Thread *t, HostAddress target, Object *source, int32_t millis, int32_t hops) {
    enum { ECHO_PORT = 7 };
    Host *host = t->vm->host;
    bool ipv6 = target.any.sa_family == AF_INET6;
    int32_t fd = host_socket(host, target.any.sa_family, SOCK_STREAM);
    if (fd < 0) return false;
    if (hops > 0) socket_set_option(t, fd, ipv6 ? IPPROTO_IPV6 : IPPROTO_IP, ipv6 ? IPV6_UNICAST_HOPS : IP_TTL, hops);
    if (source) {
        HostAddress local = address_of_bytes(t->vm, source);
        host_bind(host, fd, &local);
    }
    target.v4.sin_port = htons(ECHO_PORT);
    int32_t error = -host_connect(host, fd, &target);
    if (error == EINPROGRESS && scheduler_await_descriptor(t, fd, POLLOUT, io_timeout(millis)))
        error = socket_option(t, fd, SOL_SOCKET, SO_ERROR);
    host_close_descriptor(host, fd);
    return error == 0 || error == ECONNREFUSED;
}

static Value is_reachable4(Thread *t, const NativeArgs *args) {
    HostAddress target = address_of_bytes(t->vm, arg_object(args, 1));
    return value_bool(answers(t, target, arg_object(args, 3), arg_int(args, 2), arg_int(args, 4)));
}

static Value is_reachable6(Thread *t, const NativeArgs *args) {
    HostAddress target = address_of_bytes(t->vm, arg_object(args, 1));
    if (arg_int(args, 2) > 0) target.v6.sin6_scope_id = (uint32_t)arg_int(args, 2);
    return value_bool(answers(t, target, arg_object(args, 4), arg_int(args, 3), arg_int(args, 5)));
}

// What follows the first dot of the machine's name, or null.
static Value machine_domain(Thread *t, const NativeArgs *args) {
    (void)args;
    OWNED_TEXT name = NULL;
    const char *dot = host_text(t->vm->host, HOST_MACHINE_NAME, &name) == 0 ? strchr(name, '.') : NULL;
    return value_ref(dot ? string_new(t, dot + 1) : NULL);
}

// An end of the range of ephemeral ports, or -1 for Java's default.
static Value port_range_end(const Thread *t, bool upper) {
    OWNED uint8_t *text = NULL;
    if (host_read_file(t->vm->host, "/proc/sys/net/ipv4/ip_local_port_range", &text) <= 0) return value_int(-1);
    char *rest;
    long lower = strtol((char *)text, &rest, 10);
    return value_int((int32_t)(upper ? strtol(rest, NULL, 10) : lower));
}

static Value lowest_port(Thread *t, const NativeArgs *args) {
    (void)args;
    return port_range_end(t, false);
}

static Value highest_port(Thread *t, const NativeArgs *args) {
    (void)args;
    return port_range_end(t, true);
}

// The desktop's settings lie behind GNOME's native libraries; `java` gives this answer where those are missing.
CONSTANT_NATIVE(has_system_proxies, false)

static const Native address_natives[] = {NATIVE("init", "()V", native_nothing_to_do), {0}};

static const Native ipv4_natives[] = {
    NATIVE("getLocalHostName", "()Ljava/lang/String;", machine_name),
    NATIVE("lookupAllHostAddr", "(Ljava/lang/String;)[Ljava/net/InetAddress;", look_up_ipv4),
    NATIVE("getHostByAddr", "([B)Ljava/lang/String;", look_up_address),
    NATIVE("isReachable0", "([BI[BI)Z", is_reachable4),
    {0},
};

static const Native ipv6_natives[] = {
    NATIVE("getLocalHostName", "()Ljava/lang/String;", machine_name),
    NATIVE("lookupAllHostAddr", "(Ljava/lang/String;)[Ljava/net/InetAddress;", look_up_any, .releases = IN_17),
    NATIVE("lookupAllHostAddr", "(Ljava/lang/String;I)[Ljava/net/InetAddress;", look_up_by_policy,
           .releases = SINCE_21),
    NATIVE("getHostByAddr", "([B)Ljava/lang/String;", look_up_address),
    NATIVE("isReachable0", "([BII[BII)Z", is_reachable6),
    {0},
};

static const Native port_natives[] = {
    NATIVE("getLower0", "()I", lowest_port), NATIVE("getUpper0", "()I", highest_port), {0}};
static const Native resolver_natives[] = {NATIVE("fallbackDomain0", "()Ljava/lang/String;", machine_domain), {0}};
static const Native proxy_natives[] = {NATIVE("init", "()Z", has_system_proxies), {0}};

const NativeClass look_up_family[] = {
    NATIVE_CLASS("java/net/InetAddress", address_natives),
    NATIVE_CLASS("java/net/Inet4Address", address_natives),
    NATIVE_CLASS("java/net/Inet6Address", address_natives),
    NATIVE_CLASS("java/net/Inet4AddressImpl", ipv4_natives),
    NATIVE_CLASS("java/net/Inet6AddressImpl", ipv6_natives),
    NATIVE_CLASS("sun/net/PortConfig", port_natives),
    NATIVE_CLASS("sun/net/dns/ResolverConfigurationImpl", resolver_natives),
    NATIVE_CLASS("sun/net/spi/DefaultProxySelector", proxy_natives),
    {0},
};
