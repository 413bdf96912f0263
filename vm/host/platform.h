// Facts about the machine, the user and the terminal. See host.h for the conventions. The caller frees text results.
#pragma once

#include "vm/host/host.h"

typedef enum {
    HOST_PROCESS_ID,
    HOST_USER_ID,
    HOST_EFFECTIVE_USER_ID,
    HOST_GROUP_ID,
    HOST_EFFECTIVE_GROUP_ID,
    HOST_DESCRIPTOR_LIMIT,
    HOST_SECONDS_EAST_OF_GMT,
} HostNumber;

typedef enum {
    HOST_CURRENT_DIRECTORY,
    HOST_MACHINE_NAME,
    HOST_OS_VERSION,
    HOST_PROCESSOR, // as uname -m
    HOST_USER_HOME,
    HOST_TIME_ZONE, // "Europe/Paris"
    // Of the locale that the environment names, or of "C" if it is not installed:
    HOST_CHARSET,
    HOST_MESSAGE_LOCALE, // "fr_FR.UTF-8"
    HOST_FORMAT_LOCALE,
} HostText;

typedef enum { HOST_USERS, HOST_GROUPS } HostAccounts;

int64_t host_number(Host *host, HostNumber which);
int32_t host_text(Host *host, HostText which, char **text);
// Returns the size of *block, which holds each "NAME=value" and its NUL.
int64_t host_environment(Host *host, char **block);

// Both fail with -ENOENT if there is no such account.
int32_t host_account_name(Host *host, HostAccounts accounts, uint32_t id, char **name);
int64_t host_account_id(Host *host, HostAccounts accounts, const char *name);

bool host_is_terminal(Host *host, int32_t fd);
// Turns the echo of stdin on or off until the Host closes, and returns whether it was on.
int32_t host_terminal_echo(Host *host, bool on);
