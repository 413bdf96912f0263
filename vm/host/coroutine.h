// C stacks, and a switch between them that makes no system call (swapcontext makes one each time).
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

typedef struct {
    uint8_t *stack_pointer; // while it is not running
    uint8_t *stack;         // the lowest usable byte; a guard lies below
    size_t stack_size;
} Coroutine;

// Starts by calling coroutine_started, and never returns.
typedef void CoroutineEntry(void *argument);

// False if the host has no room for the stack. A zeroed Coroutine stands for the OS thread's own stack.
bool coroutine_create(Coroutine *coroutine, size_t stack_size, CoroutineEntry *entry, void *argument);
void coroutine_free(Coroutine *coroutine);

// Starts to bring in the part of its stack that it needs first.
void coroutine_prefetch(const Coroutine *coroutine);

// `origin` is the OS thread's own coroutine, whose bounds the first to start learns for AddressSanitizer.
void coroutine_started(Coroutine *origin);
// Returns when some coroutine switches to `from`.
void coroutine_switch(Coroutine *from, Coroutine *to);
// For a coroutine that will never run again.
_Noreturn void coroutine_leave(Coroutine *from, Coroutine *to);
