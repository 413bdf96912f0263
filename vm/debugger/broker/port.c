// JDWP's socket transport: the handshake, and where each packet ends.
#include "support/memory.h"
#include "vm/debugger/broker/user.h"
#include "vm/debugger/jdwp/packet.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HANDSHAKE_SECONDS = 10 };

typedef struct {
    User user;
    int listener, client; // each is -1 while the other is open
    uint16_t number;
} Port;

static bool set_patience(int client, time_t seconds) {
    return setsockopt(client, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = seconds}, sizeof(struct timeval)) ==
           0;
}

static bool shake_hands(int client) {
    static const char greeting[] = "JDWP-Handshake";
    char heard[sizeof greeting] = "";
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return set_patience(client, HANDSHAKE_SECONDS) && bytes_read(client, heard, strlen(greeting)) &&
           strcmp(heard, greeting) == 0 && bytes_write(client, greeting, strlen(greeting)) && set_patience(client, 0);
}

// Tools try a port before they attach to it, so a failed handshake is passed over.
static int client_of(Port *port) {
    if (port->listener < 0) return port->client;
    printf("Listening for transport dt_socket at address: %d\n", port->number);
    fflush(stdout);
    for (;;) {
        port->client = accept4(port->listener, NULL, NULL, SOCK_CLOEXEC);
        if (port->client < 0 ? errno != ECONNABORTED && errno != EINTR : shake_hands(port->client)) break;
        if (port->client >= 0) close(port->client);
    }
    close(port->listener);
    port->listener = -1;
    return port->client;
}

static void tell(User *self, const uint8_t *bytes, size_t size) { bytes_write(client_of((Port *)self), bytes, size); }

static void refuse(int client, const uint8_t *header) {
    PacketWriter reply = packet_reply_to(packet_open(header, PACKET_HEADER_SIZE).id);
    packet_finish(&reply, JDWP_INVALID_LENGTH);
    bytes_write(client, reply.bytes, PACKET_HEADER_SIZE);
    packet_free(&reply);
}

// One that claims to be shorter than its header is passed on, to be refused there.
static bool listen_for_packet(User *self, Completer completer, Message *input) {
    (void)completer;
    const int client = client_of((Port *)self);
    uint8_t header[PACKET_HEADER_SIZE];
    if (!bytes_read(client, header, sizeof header)) return false;
    const uint32_t length = packet_length(header);
    if (length > PACKET_SIZE_LIMIT) {
        refuse(client, header);
        return false;
    }
    input->size = length < sizeof header ? sizeof header : length;
    uint8_t *bytes = memcpy(memory_alloc(input->size), header, sizeof header);
    input->bytes = bytes;
    return bytes_read(client, bytes + sizeof header, input->size - sizeof header);
}

static bool wants_attention(User *self) {
    return poll(&(struct pollfd){.fd = ((Port *)self)->client, .events = POLLIN}, 1, 0) > 0;
}

// To close with packets unread would reset the connection, and the client could lose the last event.
static void close_port(User *self) {
    enum { PARTING_SECONDS = 1 };
    Port *port = (Port *)self;
    if (port->client >= 0 && shutdown(port->client, SHUT_WR) == 0 && set_patience(port->client, PARTING_SECONDS)) {
        uint8_t unread[1 << 12];
        while (read(port->client, unread, sizeof unread) > 0) continue;
    }
    if (port->client >= 0) close(port->client);
    if (port->listener >= 0) close(port->listener);
    free(port);
}

User *port_open(uint16_t number, Error *err) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(number), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, (struct sockaddr *)&address, sizeof address) != 0 || listen(listener, 1) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        error_set(err, "cannot listen on port %d: %s; --jdwp 0 takes a free one", number, strerror(errno));
        if (listener >= 0) close(listener);
        return NULL;
    }
    Port *port = NEW(Port);
    *port = (Port){{tell, listen_for_packet, wants_attention, close_port}, listener, -1, ntohs(address.sin_port)};
    return &port->user;
}
