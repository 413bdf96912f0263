#include "vm/host/network.h"

#include "support/memory.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <pthread.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// Owned by the OS thread that answers it.
typedef struct {
    char *name; // NULL to look up `address`
    int family;
    HostAddress address;
    int answer;
} Question;

static void copy_address(HostAddress *copy, const struct sockaddr *address) {
    memset(copy, 0, sizeof *copy);
    if (!address) return;
    copy->any.sa_family = address->sa_family;
    if (address->sa_family == AF_INET) copy->size = sizeof copy->v4;
    if (address->sa_family == AF_INET6) copy->size = sizeof copy->v6;
    memcpy(copy->room, address, copy->size);
}

static void say(const Question *question, const void *bytes, size_t size) {
    send(question->answer, bytes, size, MSG_NOSIGNAL);
}

static void say_outcome(const Question *question, int status, const char *found) {
    const char *text = status ? gai_strerror(status) : found;
    say(question, &(char){status ? HOST_LOOK_UP_FAILED : HOST_LOOK_UP_FOUND}, 1);
    say(question, text, strlen(text));
}

static void answer_name(const Question *question) {
    struct addrinfo hints = {.ai_family = question->family, .ai_socktype = SOCK_STREAM}, *found = NULL;
    int status = getaddrinfo(question->name, NULL, &hints, &found);
    say_outcome(question, status, "");
    if (status) return;
    for (const struct addrinfo *each = found; each; each = each->ai_next) {
        HostAddress address;
        copy_address(&address, each->ai_addr);
        say(question, &address, sizeof address);
    }
    freeaddrinfo(found);
}

static void answer_address(const Question *question) {
    char name[NI_MAXHOST] = "";
    const HostAddress *address = &question->address;
    say_outcome(question, getnameinfo(&address->any, address->size, name, sizeof name, NULL, 0, NI_NAMEREQD), name);
}

static void discard(Question *question) {
    close(question->answer);
    free(question->name);
    free(question);
}

static void *answer(void *argument) {
    Question *question = argument;
    (question->name ? answer_name : answer_address)(question);
    discard(question);
    return NULL;
}

static int ask(const char *name, int family, const HostAddress *address) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return -1;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    Question *question = NEW(Question);
    *question = (Question){.name = name ? text_copy(name) : NULL, .family = family, .answer = ends[1]};
    if (address) question->address = *address;
    pthread_t thread;
    int error = pthread_create(&thread, NULL, answer, question);
    if (error) {
        discard(question);
        close(ends[0]);
        return door_fail(error);
    }
    pthread_detach(thread);
    return ends[0];
}

int32_t host_look_up_name(Host *host, const char *name, int32_t family) {
    return DOOR_DESCRIPTOR(host, LOOK_UP, ask(name, family, NULL));
}

int32_t host_look_up_address(Host *host, const HostAddress *address) {
    return DOOR_DESCRIPTOR(host, LOOK_UP, ask(NULL, AF_UNSPEC, address));
}

static uint16_t prefix_length(const struct sockaddr *netmask) {
    HostAddress mask;
    copy_address(&mask, netmask);
    if (mask.any.sa_family == AF_INET) return (uint16_t)__builtin_popcount(mask.v4.sin_addr.s_addr);
    int bits = 0;
    for (size_t i = 0; i < sizeof mask.v6.sin6_addr; i++) bits += __builtin_popcount(mask.v6.sin6_addr.s6_addr[i]);
    return (uint16_t)bits;
}

static void describe(HostInterface *interface, const struct ifaddrs *entry, int any_socket) {
    struct ifreq request = {0};
    memcpy(request.ifr_name, entry->ifa_name, strnlen(entry->ifa_name, IF_NAMESIZE - 1));
    memcpy(interface->name, request.ifr_name, IF_NAMESIZE);
    interface->index = ioctl(any_socket, SIOCGIFINDEX, &request) == 0 ? request.ifr_ifindex : -1;
    interface->mtu = ioctl(any_socket, SIOCGIFMTU, &request) == 0 ? request.ifr_mtu : -1;
    if (ioctl(any_socket, SIOCGIFHWADDR, &request) == 0)
        memcpy(interface->hardware, request.ifr_hwaddr.sa_data, sizeof interface->hardware);
    interface->flags = entry->ifa_flags;
    interface->prefix_length = prefix_length(entry->ifa_netmask);
    copy_address(&interface->address, entry->ifa_addr);
    copy_address(&interface->broadcast, entry->ifa_flags & IFF_BROADCAST ? entry->ifa_broadaddr : NULL);
}

static int list_interfaces(HostInterface **interfaces) {
    struct ifaddrs *entries;
    if (getifaddrs(&entries) != 0) return -1;
    int count = 0, any_socket = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    for (const struct ifaddrs *entry = entries; entry; entry = entry->ifa_next) count++;
    HostInterface *next = *interfaces = NEW_ARRAY(HostInterface, count + 1);
    for (const struct ifaddrs *entry = entries; entry; entry = entry->ifa_next) describe(next++, entry, any_socket);
    if (any_socket >= 0) close(any_socket);
    freeifaddrs(entries);
    return count;
}

int32_t host_interfaces(Host *host, HostInterface **interfaces) {
    *interfaces = NULL;
    int64_t count = DOOR(host, INTERFACES, DOOR_BLOB_LIMIT / sizeof(HostInterface), list_interfaces(interfaces));
    if (count < 0) return (int32_t)count;
    *interfaces = door_blob(host, *interfaces, (size_t)count * sizeof(HostInterface));
    for (int64_t i = 0; i < count; i++) (*interfaces)[i].name[IF_NAMESIZE - 1] = '\0';
    return (int32_t)count;
}
