// Unix domain sockets.
#include "vm/natives/library.h"
#include "vm/natives/net/addresses.h"

#include <string.h>

// The path is argument 1, a byte[].
static bool arg_unix_address(Thread *t, const NativeArgs *args, HostAddress *address) {
    *address = (HostAddress){.size = sizeof address->local, .room = {0}};
    address->local.sun_family = AF_UNIX;
    Object *path = arg_object(args, 1);
    size_t length = (size_t)array_length(t->vm, path);
    if (length + 1 >= sizeof address->local.sun_path)
        return throw_named(t, "java/net/SocketException", "Unix domain path too long");
    memcpy(address->local.sun_path, ARRAY_ELEMENTS(char, t->vm, path), length);
    return true;
}

static Value open_socket(Thread *t, const NativeArgs *args) {
    (void)args;
    return socket_int(t, host_socket(t->vm->host, AF_UNIX, SOCK_STREAM));
}

static Value bind_socket(Thread *t, const NativeArgs *args) {
    HostAddress address;
    if (!arg_unix_address(t, args, &address)) return value_none();
    return socket_int(t, host_bind(t->vm->host, arg_descriptor(t, args, 0), &address));
}

static Value connect_socket(Thread *t, const NativeArgs *args) {
    HostAddress address;
    return arg_unix_address(t, args, &address) ? socket_connect(t, arg_descriptor(t, args, 0), &address) : value_none();
}

static Value accept_connection(Thread *t, const NativeArgs *args) {
    HostAddress peer;
    int32_t status = socket_accept(t, args, &peer);
    Object *path = status > 0 ? bytes_of_text(t, address_path(&peer)) : NULL;
    if (path) array_store_ref(t, arg_object(args, 2), 0, path);
    return value_int(status);
}

static Value local_path(Thread *t, const NativeArgs *args) {
    HostAddress address;
    int32_t status = host_socket_address(t->vm->host, arg_descriptor(t, args, 0), HOST_THIS_END, &address);
    return socket_check(t, status) ? value_ref(bytes_of_text(t, address_path(&address))) : value_none();
}

CONSTANT_NATIVE(is_supported, true)

static const Native unix_natives[] = {
    NATIVE("init", "()Z", is_supported),
    NATIVE("socket0", "()I", open_socket),
    NATIVE("bind0", "(Ljava/io/FileDescriptor;[B)V", bind_socket),
    NATIVE("connect0", "(Ljava/io/FileDescriptor;[B)I", connect_socket),
    NATIVE("accept0", "(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;[Ljava/lang/Object;)I", accept_connection),
    NATIVE("localAddress0", "(Ljava/io/FileDescriptor;)[B", local_path),
    {0},
};

const NativeClass unix_sockets_family[] = {NATIVE_CLASS("sun/nio/ch/UnixDomainSockets", unix_natives), {0}};
