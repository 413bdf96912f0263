// What passes between the VM and C's memory on behalf of an event. Only what the VM gets is logged.
#include "support/containers.h"
#include "vm/host/faults.h"
#include "vm/host/foreign/state.h"

#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <sys/param.h>

enum { CHANGE_BLOCK = 256, LOAN_ENDING = 2 };

typedef struct {
    void *to;
    const void *from;
    size_t size;
} Copy;

static void copy_bytes(void *context) {
    const Copy *copy = context;
    if (copy->size) memcpy(copy->to, copy->from, copy->size);
}

static int try_to(void (*operation)(void *), void *context) {
    return faults_spare(operation, context) ? 0 : door_fail(EFAULT);
}

bool host_c_read(Host *host, uint64_t address, void *bytes, size_t size) {
    if (DOOR_STATUS(host, C_READ, try_to(copy_bytes, &(Copy){bytes, pointer_at(address), size})) < 0) return false;
    door_bytes(host, bytes, size);
    return true;
}

bool host_c_write(Host *host, uint64_t address, const void *bytes, size_t size) {
    return DOOR_STATUS(host, C_WRITE, try_to(copy_bytes, &(Copy){pointer_at(address), bytes, size})) == 0;
}

static void measure_text(void *context) {
    Copy *copy = context;
    copy->size = strnlen(copy->from, DOOR_BLOB_LIMIT);
}

static char *text_at(uint64_t address) {
    Copy copy = {.from = pointer_at(address)};
    if (try_to(measure_text, &copy) != 0) return NULL;
    char *text = memory_alloc(copy.size + 1);
    memcpy(text, copy.from, copy.size);
    text[copy.size] = '\0';
    return text;
}

char *host_c_text(Host *host, uint64_t address) {
    char *text;
    DOOR_TEXT(host, C_READ, &text, text_at(address));
    return text;
}

typedef struct {
    va_list *list;
    const char *letters;
    uint64_t *words;
} ListReading;

static void read_list(void *context) {
    const ListReading *reading = context;
    va_list list;
    va_copy(list, *reading->list);
    for (size_t i = 0; reading->letters[i]; i++) {
        if (reading->letters[i] == 'd') {
            const double number = va_arg(list, double);
            memcpy(&reading->words[i], &number, sizeof number);
        } else {
            reading->words[i] = reading->letters[i] == 'i' ? (uint64_t)va_arg(list, int) : va_arg(list, uint64_t);
        }
    }
    va_end(list);
}

bool host_c_variable_arguments(Host *host, uint64_t list, const char *letters, uint64_t *words) {
    if (DOOR_STATUS(host, C_READ, try_to(read_list, &(ListReading){pointer_at(list), letters, words})) < 0)
        return false;
    door_numbers(host, words, strlen(letters) * sizeof *words);
    return true;
}

// ---- Loans

static uint8_t *lend_now(const void *bytes, size_t size) {
    uint8_t *loan = malloc(size + LOAN_ENDING);
    if (loan) memset(mempcpy(loan, bytes, size), 0, LOAN_ENDING);
    return loan;
}

uint64_t host_c_lend(Host *host, const void *bytes, size_t size) {
    return DOOR_ADDRESS(host, (uintptr_t)lend_now(bytes, size));
}

void host_c_end_loan(Host *host, uint64_t loan) {
    if (door_is_live(host)) free(pointer_at(loan));
}

// The log holds each of these with its bytes, and ends with an empty one.
typedef struct {
    int64_t skipped, size;
} ChangedSpan;

static size_t end_of_blocks(bool differing, const uint8_t *loan, const uint8_t *original, size_t at, size_t size) {
    while (at < size && (memcmp(loan + at, original + at, MIN(CHANGE_BLOCK, size - at)) != 0) == differing)
        at += CHANGE_BLOCK;
    return MIN(at, size);
}

static ChangedSpan take_span(const uint8_t *loan, uint8_t *bytes, const uint8_t *original, size_t from, size_t size) {
    const size_t start = end_of_blocks(false, loan, original, from, size);
    const size_t end = end_of_blocks(true, loan, original, start, size);
    if (bytes == original) {
        memcpy(bytes + start, loan + start, end - start);
    } else {
        for (size_t i = start; i < end; i++) bytes[i] = loan[i] != original[i] ? loan[i] : bytes[i];
    }
    return (ChangedSpan){(int64_t)(start - from), (int64_t)(end - start)};
}

void host_c_take_changes(Host *host, uint64_t loan, uint8_t *bytes, const uint8_t *original, size_t size) {
    const bool is_live = door_enter(host, CALL_C_CHANGES);
    ChangedSpan span = {0};
    size_t at = 0;
    do {
        if (is_live) span = take_span(pointer_at(loan), bytes, original, at, size);
        door_numbers(host, &span, sizeof span);
        door_require(host,
                     (uint64_t)span.skipped <= size - at && (uint64_t)span.size <= size - at - (size_t)span.skipped);
        at += (size_t)span.skipped;
        door_bytes(host, bytes + at, (size_t)span.size);
        at += (size_t)span.size;
    } while (span.size > 0);
}

// ---- Descriptors

int32_t host_c_descriptor(const Host *host, int32_t fd) { return fd > HOST_STDERR ? descriptor_os(host, fd) : fd; }

// Returns 0 for an open one that Java does not know, and else 1 + Java's number.
static int64_t find_descriptor(const Host *host, int os) {
    for (int32_t fd = 0; fd < arrlen(host->descriptors); fd++)
        if (host->descriptors[fd].open && host->descriptors[fd].os == os) return 1 + fd;
    return fcntl(os, F_GETFD) < 0 ? -1 : 0;
}

int32_t host_c_adopt_descriptor(Host *host, int32_t os) {
    if (os <= HOST_STDERR) return os;
    const int64_t found = DOOR(host, C_DESCRIPTOR, INT32_MAX, find_descriptor(host, os));
    if (found != 0) return found < 0 ? -1 : (int32_t)found - 1;
    const int32_t fd = descriptor_add(host, door_is_live(host) ? os : -1);
    host->descriptors[fd].poll_first = true; // it may block
    return fd;
}
