// Java has numbers of its own for descriptors: the OS's depend on whether a trace is open, and it could reach the
// trace.
#include "vm/host/descriptors.h"

#include "support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_OS_NUMBER = 1 << 20 };

Descriptor *descriptor_find(const Host *host, int32_t fd) {
    return fd >= 0 && fd < arrlen(host->descriptors) && host->descriptors[fd].open ? &host->descriptors[fd] : NULL;
}

int descriptor_os(const Host *host, int32_t fd) {
    if (fd == AT_FDCWD) return AT_FDCWD;
    const Descriptor *descriptor = descriptor_find(host, fd);
    return descriptor ? descriptor->os : -1;
}

void host_watch_descriptors(Host *host, DescriptorWatcher watcher) { host->descriptor_watcher = watcher; }

static void tell_watcher(const Host *host, int32_t fd, bool is_open) {
    const DescriptorWatcher *watcher = &host->descriptor_watcher;
    if (watcher->changed) watcher->changed(watcher->context, fd, is_open);
}

static int32_t first_free_number(const Host *host, int32_t fd) {
    while (descriptor_find(host, fd)) fd++;
    return fd;
}

// A number may travel to C as a plain int, so once a library is loaded a new descriptor gets the OS's.
static int32_t choose_number(Host *host, int os) {
    if (!host->c_code) return first_free_number(host, 0);
    int64_t fd = door_is_live(host) ? first_free_number(host, os < LARGEST_OS_NUMBER ? os : 0) : 0;
    door_numbers(host, &fd, sizeof fd);
    door_require(host,
                 fd >= 0 && fd <= LARGEST_OS_NUMBER + arrlen(host->descriptors) && !descriptor_find(host, (int32_t)fd));
    return (int32_t)fd;
}

void descriptors_reserve_numbers(const Host *host) {
    const int null = open("/dev/null", O_RDONLY | O_CLOEXEC);
    for (int32_t fd = STREAM_COUNT; null >= 0 && fd < arrlen(host->descriptors); fd++)
        if (host->descriptors[fd].open && fcntl(fd, F_GETFD) < 0) dup3(null, fd, O_CLOEXEC);
}

int32_t descriptor_add(Host *host, int os) {
    ASSERT((os >= 0) == door_is_live(host), "the OS's descriptor %d does not suit mode %d", os, host->mode);
    const int32_t fd = choose_number(host, os);
    while (fd >= arrlen(host->descriptors)) arrput(host->descriptors, (Descriptor){0});
    host->descriptors[fd] = (Descriptor){.open = true, .os = os};
    tell_watcher(host, fd, true);
    return fd;
}

void descriptor_attempt(const Descriptor *descriptor) {
    if (descriptor && descriptor->poll_first) signals_interrupt_every(1);
}

int64_t descriptor_attempted(const Descriptor *descriptor, int64_t result) {
    if (!descriptor || !descriptor->poll_first) return result;
    signals_interrupt_every(0);
    return result < 0 && errno == EINTR ? door_fail(EAGAIN) : result;
}

// The standard streams are shared with other processes, so they cannot be made non-blocking.
void descriptors_open_standard(Host *host) {
    for (int32_t fd = HOST_STDIN; fd <= HOST_STDERR; fd++) {
        Descriptor standard = {.open = true, .stream = fd, .os = -1, .poll_first = true};
        if (door_is_live(host)) standard.os = fcntl(fd, F_GETFD) >= 0 ? fd : open("/dev/null", O_RDWR);
        arrput(host->descriptors, standard);
    }
}

static int release(const Descriptor *descriptor) {
    if (descriptor->directory) return closedir(descriptor->directory);
    return descriptor->os > STDERR_FILENO ? close(descriptor->os) : 0;
}

void descriptors_close_all(Host *host) {
    for (ptrdiff_t fd = 0; fd < arrlen(host->descriptors); fd++)
        if (host->descriptors[fd].open) release(&host->descriptors[fd]);
    arrfree(host->descriptors);
}

// The other end sees stdin or stdout close. The OS's stderr stays, for Tenure's own messages.
static int silence(Descriptor *standard) {
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (null < 0) return -1;
    if (standard->os == STDIN_FILENO || standard->os == STDOUT_FILENO) dup2(null, standard->os);
    release(standard);
    standard->os = null;
    return 0;
}

int32_t host_close_descriptor(Host *host, int32_t fd) {
    Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor) return -EBADF;
    if (fd <= HOST_STDERR) host_end_sharing(host);
    stream_release(host, descriptor);
    descriptor->stream = 0;
    if (fd <= HOST_STDERR) return DOOR_STATUS(host, CLOSE, silence(descriptor));
    descriptor->open = false;
    tell_watcher(host, fd, false);
    return DOOR_STATUS(host, CLOSE, release(descriptor));
}

static size_t size_below_cap(const Descriptor *descriptor, size_t size, int64_t offset) {
    int64_t room = descriptor->cap - (offset == HOST_AT_POSITION ? lseek(descriptor->os, 0, SEEK_CUR) : offset);
    if (room <= 0) return 0;
    return (size_t)room < size ? (size_t)room : size;
}

static int64_t read_now(const Descriptor *descriptor, uint8_t *buffer, size_t size, int64_t offset) {
    if (descriptor->capped) size = size_below_cap(descriptor, size, offset);
    if (offset != HOST_AT_POSITION) return pread(descriptor->os, buffer, size, offset);
    struct pollfd readable = {.fd = descriptor->os, .events = POLLIN};
    if (descriptor->poll_first && poll(&readable, 1, 0) <= 0) return door_fail(EAGAIN);
    return read(descriptor->os, buffer, size);
}

int64_t host_read(Host *host, int32_t fd, uint8_t *buffer, size_t size, int64_t offset) {
    const Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor) return -EBADF;
    paged_files_before_transfer(host);
    int64_t count = door_filled(host, buffer, DOOR(host, READ, size, read_now(descriptor, buffer, size, offset)));
    if (count == -EAGAIN && descriptor->poll_first) clock_meet_process(host);
    return count;
}

int64_t host_write(Host *host, int32_t fd, const uint8_t *bytes, size_t size, int64_t offset) {
    const Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor) return -EBADF;
    if (descriptor->stamped) clock_before_change(host);
    paged_files_before_transfer(host);
    if (offset != HOST_AT_POSITION) return DOOR(host, WRITE, size, pwrite(descriptor->os, bytes, size, offset));
    if (descriptor->stream) return stream_write(host, descriptor, bytes, size);
    return DOOR(host, WRITE, size, WITHOUT_WAITING(descriptor, write(descriptor->os, bytes, size)));
}

void host_print(Host *host, int32_t stream, const char *text, size_t size) {
    const Descriptor *descriptor = &host->descriptors[stream];
    if (!descriptor->stream) { // Java has closed it
        host_write(host, stream, (const uint8_t *)text, size, HOST_AT_POSITION);
        return;
    }
    paged_files_before_transfer(host);
    stream_print(host, descriptor->stream, (const uint8_t *)text, size);
}

static void copy_properties(Descriptor *target, const Descriptor *source) {
    target->nonblocking = source->nonblocking;
    target->stream = source->stream;
    target->poll_first = source->poll_first;
    target->capped = source->capped;
    target->cap = source->cap;
    target->stamped = source->stamped;
}

int32_t host_duplicate(Host *host, int32_t fd) {
    if (!descriptor_find(host, fd)) return -EBADF;
    int32_t copy = DOOR_DESCRIPTOR(host, DUPLICATE, fcntl(descriptor_os(host, fd), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (copy >= 0) copy_properties(&host->descriptors[copy], &host->descriptors[fd]);
    return copy;
}

static int replace(const Descriptor *source, Descriptor *target) {
    if (target->os > STDERR_FILENO && !target->directory && source->os != target->os)
        return dup3(source->os, target->os, O_CLOEXEC) < 0 ? -1 : 0;
    int copy = fcntl(source->os, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy < 0) return -1;
    release(target);
    target->os = copy;
    target->directory = NULL;
    return 0;
}

int32_t host_replace(Host *host, int32_t source, int32_t target) {
    Descriptor *from = descriptor_find(host, source), *to = descriptor_find(host, target);
    if (!from || !to) return -EBADF;
    stream_release(host, to);
    int32_t status = DOOR_STATUS(host, REPLACE, replace(from, to));
    if (status == 0) copy_properties(to, from);
    return status;
}

int32_t host_pipe(Host *host, int32_t ends[2]) {
    int os[2] = {-1, -1};
    int32_t status = DOOR_STATUS(host, PIPE, pipe2(os, O_CLOEXEC | O_NONBLOCK));
    for (int i = 0; i < 2 && status == 0; i++) ends[i] = descriptor_add(host, os[i]);
    return status;
}

int64_t host_seek(Host *host, int32_t fd, int64_t offset, int32_t whence) {
    return DOOR(host, SEEK, INT64_MAX, lseek(descriptor_os(host, fd), offset, whence));
}

static int64_t available(int os) {
    struct stat status;
    if (fstat(os, &status) != 0) return -1;
    int queued;
    if (!S_ISREG(status.st_mode) && ioctl(os, FIONREAD, &queued) == 0) return queued;
    off_t position = lseek(os, 0, SEEK_CUR);
    if (position < 0) return -1;
    return status.st_size > position ? status.st_size - position : 0;
}

// Whether another process has yet to write to it.
static bool may_get_more(const Descriptor *descriptor) {
    return descriptor->poll_first && poll(&(struct pollfd){.fd = descriptor->os, .events = POLLIN}, 1, 0) == 0;
}

int64_t host_available(Host *host, int32_t fd) {
    int64_t count = DOOR(host, AVAILABLE, INT64_MAX, available(descriptor_os(host, fd)));
    if (count == 0 && door_is_live(host) && may_get_more(descriptor_find(host, fd))) clock_meet_process(host);
    return count;
}

static int add_status_flags(int os, int add) {
    int flags = fcntl(os, F_GETFL);
    if (flags < 0 || (add && fcntl(os, F_SETFL, flags | add) < 0)) return -1;
    return flags | add;
}

int32_t host_status_flags(Host *host, int32_t fd, int32_t add) {
    if (add) host_end_sharing(host);
    return (int32_t)DOOR(host, STATUS_FLAGS, INT32_MAX, add_status_flags(descriptor_os(host, fd), add));
}

bool host_is_nonblocking(const Host *host, int32_t fd) {
    const Descriptor *descriptor = descriptor_find(host, fd);
    return descriptor && descriptor->nonblocking;
}

int32_t host_set_nonblocking(Host *host, int32_t fd, bool nonblocking) {
    Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor) return -EBADF;
    descriptor->nonblocking = nonblocking;
    return 0;
}

int32_t host_open_descriptor_count(const Host *host) {
    int32_t count = 0;
    for (ptrdiff_t fd = 0; fd < arrlen(host->descriptors); fd++) count += host->descriptors[fd].open;
    return count;
}
