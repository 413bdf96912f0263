// Descriptors that become readable when something happens: counters, timers, epoll sets and file watches.
// See host.h for the conventions.
#pragma once

#include "vm/host/host.h"

typedef struct {
    uint32_t events;
    int32_t fd;
} HostEpollEvent;

// An eventfd.
int32_t host_counter_open(Host *host);
// Becomes readable after that much real time: the way to wait for something that cannot be polled.
int32_t host_timer_open(Host *host, int32_t millis);

int32_t host_epoll_open(Host *host);
int32_t host_epoll_control(Host *host, int32_t epoll, int32_t operation, int32_t fd, uint32_t events);
// Takes the events that are ready, without waiting, and returns their number.
int32_t host_epoll_take(Host *host, int32_t epoll, HostEpollEvent *events, int32_t capacity);

// inotify; host_read gives its records.
int32_t host_watch_open(Host *host);
int32_t host_watch_add(Host *host, int32_t fd, const char *path, uint32_t mask);
int32_t host_watch_remove(Host *host, int32_t fd, int32_t watch);
