// java.net.NetworkInterface. As on HotSpot, only an interface with an address is known, and lists run from last to
// first.
#include "vm/host/network.h"
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"

#include <string.h>

// One entry for each address that Java may use.
typedef struct {
    HostInterface *entries;
    int32_t count;
} Table;

static void table_free(Table *table) { free(table->entries); }

#define TABLE(name, t) Table name __attribute__((cleanup(table_free))) = read_table(t)

static Table read_table(Thread *t) {
    Table table = {0};
    bool ipv6 = ipv6_is_available(t);
    int32_t count = thread_has_exception(t) ? 0 : host_interfaces(t->vm->host, &table.entries);
    socket_check(t, count);
    for (int32_t i = 0; i < count; i++) {
        int family = table.entries[i].address.any.sa_family;
        if (family == AF_INET || (ipv6 && family == AF_INET6)) table.entries[table.count++] = table.entries[i];
    }
    return table;
}

static const HostInterface *find_name(const Table *table, const char *name) {
    for (int32_t i = 0; name && i < table->count; i++)
        if (strcmp(table->entries[i].name, name) == 0) return &table->entries[i];
    return NULL;
}

static const HostInterface *find_address(const Vm *vm, const Table *table, const Object *inet) {
    HostAddress wanted = address_of_inet(vm, inet);
    for (int32_t i = 0; i < table->count; i++) {
        const HostAddress *address = &table->entries[i].address;
        if (address->any.sa_family != wanted.any.sa_family) continue;
        if (wanted.any.sa_family == AF_INET ? address->v4.sin_addr.s_addr == wanted.v4.sin_addr.s_addr
                                            : IN6_ARE_ADDR_EQUAL(&address->v6.sin6_addr, &wanted.v6.sin6_addr))
            return &table->entries[i];
    }
    return NULL;
}

// An IPv6 address is scoped to its interface.
static Object *entry_address(Thread *t, const HostInterface *entry, Handle interface) {
    HostAddress address = entry->address;
    if (address.any.sa_family == AF_INET6) address.v6.sin6_scope_id = (uint32_t)entry->index;
    Object *inet = inet_address_new(t, &address, handle_new(t, NULL));
    if (object_is_instance(t->vm, inet, t->vm->jdk.classes[CLASS_Inet6Address])) {
        Object *holder = JDK_REF(t->vm, inet, Inet6Address_holder6);
        JDK_STORE_REF(t, holder, Inet6AddressHolder_scope_ifname, handle_get(interface));
        JDK_VALUE(uint8_t, t->vm, holder, Inet6AddressHolder_scope_ifname_set) = true;
    }
    return inet;
}

static bool add_address(Thread *t, const HostInterface *entry, Handle interface, int32_t index) {
    HANDLE_SCOPE(t);
    Handle inet = handle_new(t, entry_address(t, entry, interface)), broadcast = handle_new(t, NULL);
    if (handle_get(inet) && entry->broadcast.any.sa_family == AF_INET)
        handle_set(t, broadcast, inet_address_new(t, &entry->broadcast, broadcast));
    Class *cls = thread_has_exception(t) ? NULL : jdk_class(t, CLASS_InterfaceAddress);
    Object *binding = cls ? object_new(t, cls) : NULL;
    if (!binding) return false;
    JDK_STORE_REF(t, binding, InterfaceAddress_address, handle_get(inet));
    JDK_STORE_REF(t, binding, InterfaceAddress_broadcast, handle_get(broadcast));
    JDK_VALUE(uint16_t, t->vm, binding, InterfaceAddress_maskLength) = entry->prefix_length;
    array_store_ref(t, JDK_REF(t->vm, handle_get(interface), NetworkInterface_addrs), index, handle_get(inet));
    array_store_ref(t, JDK_REF(t->vm, handle_get(interface), NetworkInterface_bindings), index, binding);
    return true;
}

// NULL for a NULL `first`.
static Object *interface_new(Thread *t, const Table *table, const HostInterface *first) {
    if (!first) return NULL;
    HANDLE_SCOPE(t);
    int32_t count = 0;
    for (int32_t i = 0; i < table->count; i++) count += strcmp(table->entries[i].name, first->name) == 0;
    Handle interface = handle_new(t, CONSTRUCT_JDK(t, NetworkInterface_empty));
    bool made =
        handle_get(interface) && STORE_MADE(t, interface, NetworkInterface_name, string_new(t, first->name)) &&
        STORE_MADE(t, interface, NetworkInterface_displayName, string_new(t, first->name)) &&
        STORE_MADE(t, interface, NetworkInterface_addrs, handle_get(jdk_array_new(t, CLASS_InetAddress, count))) &&
        STORE_MADE(t, interface, NetworkInterface_bindings,
                   handle_get(jdk_array_new(t, CLASS_InterfaceAddress, count))) &&
        STORE_MADE(t, interface, NetworkInterface_childs, handle_get(jdk_array_new(t, CLASS_NetworkInterface, 0)));
    for (int32_t i = 0; made && i < table->count; i++)
        if (strcmp(table->entries[i].name, first->name) == 0)
            made = add_address(t, &table->entries[i], interface, --count);
    if (!made) return NULL;
    JDK_VALUE(int32_t, t->vm, handle_get(interface), NetworkInterface_index) = first->index;
    return handle_get(interface);
}

static bool is_first_of_name(const Table *table, int32_t i) {
    return find_name(table, table->entries[i].name) == &table->entries[i];
}

static Value all_interfaces(Thread *t, const NativeArgs *args) {
    (void)args;
    TABLE(table, t);
    int32_t count = 0;
    for (int32_t i = 0; i < table.count; i++) count += is_first_of_name(&table, i);
    Handle array = count > 0 ? jdk_array_new(t, CLASS_NetworkInterface, count) : handle_new(t, NULL);
    for (int32_t i = 0; i < table.count && !thread_has_exception(t); i++) {
        Object *interface = is_first_of_name(&table, i) ? interface_new(t, &table, &table.entries[i]) : NULL;
        if (interface) array_store_ref(t, handle_get(array), --count, interface);
    }
    return value_ref(handle_get(array));
}

static Value by_name(Thread *t, const NativeArgs *args) {
    TABLE(table, t);
    OWNED_TEXT name = arg_text(t, args, 0);
    return value_ref(interface_new(t, &table, find_name(&table, name)));
}

static Value by_index(Thread *t, const NativeArgs *args) {
    TABLE(table, t);
    for (int32_t i = 0; i < table.count; i++)
        if (table.entries[i].index == arg_int(args, 0)) return value_ref(interface_new(t, &table, &table.entries[i]));
    return value_ref(NULL);
}

static Value by_address(Thread *t, const NativeArgs *args) {
    TABLE(table, t);
    return value_ref(interface_new(t, &table, find_address(t->vm, &table, arg_object(args, 0))));
}

static Value is_bound(Thread *t, const NativeArgs *args) {
    TABLE(table, t);
    return value_bool(find_address(t->vm, &table, arg_object(args, 0)) != NULL);
}

// The interface whose name is argument `n`; zeros, with an exception pending, if it has gone.
static HostInterface arg_interface(Thread *t, const NativeArgs *args, int32_t n) {
    TABLE(table, t);
    OWNED_TEXT name = arg_text(t, args, n);
    const HostInterface *found = find_name(&table, name);
    return socket_check(t, found ? 0 : -ENODEV) && found ? *found : (HostInterface){0};
}

static Value has_flags(Thread *t, const NativeArgs *args, uint32_t flags) {
    return value_bool((arg_interface(t, args, 0).flags & flags) == flags);
}

static Value is_up(Thread *t, const NativeArgs *args) { return has_flags(t, args, IFF_UP | IFF_RUNNING); }
static Value is_loopback(Thread *t, const NativeArgs *args) { return has_flags(t, args, IFF_LOOPBACK); }
static Value is_point_to_point(Thread *t, const NativeArgs *args) { return has_flags(t, args, IFF_POINTOPOINT); }
static Value can_multicast(Thread *t, const NativeArgs *args) { return has_flags(t, args, IFF_MULTICAST); }
static Value mtu(Thread *t, const NativeArgs *args) { return value_int(arg_interface(t, args, 0).mtu); }

static Value hardware_address(Thread *t, const NativeArgs *args) {
    HostInterface interface = arg_interface(t, args, 1), none = {0};
    if (memcmp(interface.hardware, none.hardware, sizeof none.hardware) == 0) return value_ref(NULL);
    return value_ref(byte_array_new(t, interface.hardware, sizeof interface.hardware));
}

static const Native interface_natives[] = {
    NATIVE("init", "()V", native_nothing_to_do),
    NATIVE("getAll", "()[Ljava/net/NetworkInterface;", all_interfaces),
    NATIVE("getByName0", "(Ljava/lang/String;)Ljava/net/NetworkInterface;", by_name),
    NATIVE("getByIndex0", "(I)Ljava/net/NetworkInterface;", by_index),
    NATIVE("getByInetAddress0", "(Ljava/net/InetAddress;)Ljava/net/NetworkInterface;", by_address),
    NATIVE("boundInetAddress0", "(Ljava/net/InetAddress;)Z", is_bound),
    NATIVE("isUp0", "(Ljava/lang/String;I)Z", is_up),
    NATIVE("isLoopback0", "(Ljava/lang/String;I)Z", is_loopback),
    NATIVE("isP2P0", "(Ljava/lang/String;I)Z", is_point_to_point),
    NATIVE("supportsMulticast0", "(Ljava/lang/String;I)Z", can_multicast),
    NATIVE("getMTU0", "(Ljava/lang/String;I)I", mtu),
    NATIVE("getMacAddr0", "([BLjava/lang/String;I)[B", hardware_address),
    {0},
};

const NativeClass interfaces_family[] = {NATIVE_CLASS("java/net/NetworkInterface", interface_natives), {0}};
