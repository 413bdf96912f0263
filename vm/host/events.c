#include "vm/host/events.h"

#include "vm/host/door.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>

enum { EVENTS_AT_ONCE = 1024 };

int32_t host_counter_open(Host *host) {
    return DOOR_DESCRIPTOR(host, EVENT_OPEN, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
}

static int start_timer(int32_t millis) {
    int os = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    // The extra nanosecond is because a time of zero would disarm it.
    struct itimerspec once = {.it_value = {millis / 1000, (millis % 1000) * 1000000L + 1}};
    if (os >= 0) timerfd_settime(os, 0, &once, NULL);
    return os;
}

int32_t host_timer_open(Host *host, int32_t millis) { return DOOR_DESCRIPTOR(host, TIMER_OPEN, start_timer(millis)); }

int32_t host_epoll_open(Host *host) { return DOOR_DESCRIPTOR(host, EPOLL_OPEN, epoll_create1(EPOLL_CLOEXEC)); }

int32_t host_epoll_control(Host *host, int32_t epoll, int32_t operation, int32_t fd, uint32_t events) {
    struct epoll_event event = {.events = events, .data.fd = fd};
    return DOOR_STATUS(host, EPOLL_CONTROL,
                       epoll_ctl(descriptor_os(host, epoll), operation, descriptor_os(host, fd), &event));
}

// The kernel's record differs between processors.
static int take_events(int os, HostEpollEvent *events, int32_t capacity) {
    struct epoll_event ready[EVENTS_AT_ONCE];
    int count = epoll_wait(os, ready, capacity < EVENTS_AT_ONCE ? capacity : EVENTS_AT_ONCE, 0);
    for (int i = 0; i < count; i++) events[i] = (HostEpollEvent){ready[i].events, ready[i].data.fd};
    return count;
}

int32_t host_epoll_take(Host *host, int32_t epoll, HostEpollEvent *events, int32_t capacity) {
    int64_t count = DOOR(host, EPOLL_TAKE, capacity, take_events(descriptor_os(host, epoll), events, capacity));
    door_filled(host, events, count * (int64_t)sizeof *events);
    return (int32_t)count;
}

int32_t host_watch_open(Host *host) {
    return DOOR_DESCRIPTOR(host, WATCH_OPEN, inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
}

int32_t host_watch_add(Host *host, int32_t fd, const char *path, uint32_t mask) {
    return (int32_t)DOOR(host, WATCH_ADD, INT32_MAX, inotify_add_watch(descriptor_os(host, fd), path, mask));
}

int32_t host_watch_remove(Host *host, int32_t fd, int32_t watch) {
    return DOOR_STATUS(host, WATCH_REMOVE, inotify_rm_watch(descriptor_os(host, fd), watch));
}
