#include "vm/host/sockets.h"

#include "vm/host/door.h"

#include <string.h>

enum { SOCKET_FLAGS = SOCK_CLOEXEC | SOCK_NONBLOCK, ADDRESS_CAPACITY = sizeof(struct sockaddr_un) };

static void prepare_address(HostAddress *address) {
    memset(address, 0, sizeof *address);
    address->size = ADDRESS_CAPACITY;
}

static void log_address(Host *host, HostAddress *address) {
    int64_t size = address->size < ADDRESS_CAPACITY ? address->size : ADDRESS_CAPACITY;
    door_numbers(host, &size, sizeof size);
    door_require(host, size >= 0 && size <= ADDRESS_CAPACITY);
    address->size = (socklen_t)size;
    door_bytes(host, address->room, address->size);
}

int32_t host_socket(Host *host, int32_t family, int32_t type) {
    return DOOR_DESCRIPTOR(host, SOCKET, socket(family, type | SOCKET_FLAGS, 0));
}

int32_t host_socket_pair(Host *host, int32_t ends[2]) {
    int os[2] = {-1, -1};
    int32_t status = DOOR_STATUS(host, SOCKET_PAIR, socketpair(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0, os));
    for (int i = 0; i < 2 && status == 0; i++) ends[i] = descriptor_add(host, os[i]);
    return status;
}

int32_t host_bind(Host *host, int32_t fd, const HostAddress *address) {
    return DOOR_STATUS(host, BIND, bind(descriptor_os(host, fd), &address->any, address->size));
}

int32_t host_listen(Host *host, int32_t fd, int32_t backlog) {
    return DOOR_STATUS(host, LISTEN, listen(descriptor_os(host, fd), backlog));
}

int32_t host_connect(Host *host, int32_t fd, const HostAddress *address) {
    return DOOR_STATUS(host, CONNECT, connect(descriptor_os(host, fd), &address->any, address->size));
}

static int accept_now(const Host *host, int32_t fd, HostAddress *peer) {
    const Descriptor *listener = descriptor_find(host, fd);
    return (int)WITHOUT_WAITING(listener, accept4(descriptor_os(host, fd), &peer->any, &peer->size, SOCKET_FLAGS));
}

int32_t host_accept(Host *host, int32_t fd, HostAddress *peer) {
    prepare_address(peer);
    int32_t accepted = DOOR_DESCRIPTOR(host, ACCEPT, accept_now(host, fd, peer));
    if (accepted >= 0) log_address(host, peer);
    return accepted;
}

int32_t host_shutdown(Host *host, int32_t fd, int32_t how) {
    return DOOR_STATUS(host, SHUTDOWN, shutdown(descriptor_os(host, fd), how));
}

int32_t host_socket_address(Host *host, int32_t fd, HostSocketEnd end, HostAddress *address) {
    prepare_address(address);
    int os = descriptor_os(host, fd);
    int32_t status = DOOR_STATUS(host, SOCKET_ADDRESS,
                                 end == HOST_THIS_END ? getsockname(os, &address->any, &address->size)
                                                      : getpeername(os, &address->any, &address->size));
    if (status == 0) log_address(host, address);
    return status;
}

int32_t host_option_get(Host *host, int32_t fd, int32_t level, int32_t name, void *value, size_t size) {
    memset(value, 0, size);
    socklen_t given = (socklen_t)size;
    int32_t status = DOOR_STATUS(host, OPTION_GET, getsockopt(descriptor_os(host, fd), level, name, value, &given));
    if (status == 0) door_bytes(host, value, size);
    return status;
}

int32_t host_option_set(Host *host, int32_t fd, int32_t level, int32_t name, const void *value, size_t size) {
    return DOOR_STATUS(host, OPTION_SET, setsockopt(descriptor_os(host, fd), level, name, value, (socklen_t)size));
}

int64_t host_send(Host *host, int32_t fd, const uint8_t *bytes, size_t size, int32_t flags, const HostAddress *to) {
    return DOOR(host, SEND, size,
                sendto(descriptor_os(host, fd), bytes, size, flags | MSG_DONTWAIT | MSG_NOSIGNAL, to ? &to->any : NULL,
                       to ? to->size : 0));
}

int64_t host_receive(Host *host, int32_t fd, uint8_t *buffer, size_t size, int32_t flags, HostAddress *from) {
    HostAddress sender;
    prepare_address(&sender);
    int64_t count =
        DOOR(host, RECEIVE, size,
             recvfrom(descriptor_os(host, fd), buffer, size, flags | MSG_DONTWAIT, &sender.any, &sender.size));
    if (count >= 0 && from) {
        log_address(host, &sender);
        *from = sender;
    }
    return door_filled(host, buffer, count);
}
