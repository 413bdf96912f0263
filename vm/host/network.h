// Name look-up and network interfaces. See host.h for the conventions.
#pragma once

#include "vm/host/sockets.h"

#include <net/if.h>

// A look-up can take seconds, so it runs beside the program and answers on the descriptor that these return. Read that
// to its end and close it. The answer is HOST_LOOK_UP_FAILED and a reason, or HOST_LOOK_UP_FOUND and then:
enum { HOST_LOOK_UP_FOUND = '+', HOST_LOOK_UP_FAILED = '-' };
// an array of HostAddress, of `family` or of any for AF_UNSPEC;
int32_t host_look_up_name(Host *host, const char *name, int32_t family);
// a name.
int32_t host_look_up_address(Host *host, const HostAddress *address);

// One address of an interface. Entries of other families than AF_INET and AF_INET6 have no address.
typedef struct {
    char name[IF_NAMESIZE];
    int32_t index;
    uint32_t flags; // IFF_UP and the like
    int32_t mtu;
    uint8_t hardware[6];
    uint16_t prefix_length;
    HostAddress address, broadcast;
} HostInterface;

// Returns their number. The caller frees *interfaces.
int32_t host_interfaces(Host *host, HostInterface **interfaces);
