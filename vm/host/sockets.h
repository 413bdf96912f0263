// Sockets, with the OS's constants and address layouts, which are the same on every Linux. See host.h for conventions.
#pragma once

#include "vm/host/host.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

// Bytes past `size` are zero, so a Unix path always ends in a NUL.
typedef struct {
    socklen_t size;
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
        struct sockaddr_un local;
        char room[sizeof(struct sockaddr_un) + 1];
    };
} HostAddress;

typedef enum { HOST_THIS_END, HOST_OTHER_END } HostSocketEnd;

int32_t host_socket(Host *host, int32_t family, int32_t type);
// Two connected Unix stream sockets.
int32_t host_socket_pair(Host *host, int32_t ends[2]);
int32_t host_bind(Host *host, int32_t fd, const HostAddress *address);
int32_t host_listen(Host *host, int32_t fd, int32_t backlog);
// Fails with -EINPROGRESS while the connection is being made: wait for POLLOUT, then read SO_ERROR.
int32_t host_connect(Host *host, int32_t fd, const HostAddress *address);
int32_t host_accept(Host *host, int32_t fd, HostAddress *peer);
int32_t host_shutdown(Host *host, int32_t fd, int32_t how);
int32_t host_socket_address(Host *host, int32_t fd, HostSocketEnd end, HostAddress *address);

// Fills all `size` bytes of `value`, with zeros past what the OS gives.
int32_t host_option_get(Host *host, int32_t fd, int32_t level, int32_t name, void *value, size_t size);
int32_t host_option_set(Host *host, int32_t fd, int32_t level, int32_t name, const void *value, size_t size);

// `to` and `from` may be NULL.
int64_t host_send(Host *host, int32_t fd, const uint8_t *bytes, size_t size, int32_t flags, const HostAddress *to);
int64_t host_receive(Host *host, int32_t fd, uint8_t *buffer, size_t size, int32_t flags, HostAddress *from);
