#include "vm/host/coroutine.h"

#include "support/fatal.h"
#include "support/memory.h"

#include <sys/mman.h>
#include <xxhash.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define __sanitizer_start_switch_fiber(save, bottom, size) ((void)(save))
#define __sanitizer_finish_switch_fiber(save, bottom, size) ((void)(save), (void)(bottom), (void)(size))
#define __asan_unpoison_memory_region(start, size) ((void)0)
#endif

enum { GUARD_SIZE = 64 << 10 }; // a whole number of pages on every host
enum { STAGGER_LINES = 48, HOT_LINES = 8 };

// Pushes the registers that a call preserves, exchanges the stack pointer, and pops them from the other stack.
void coroutine_swap_stacks(uint8_t **save, uint8_t *resume);
// Where a new coroutine first returns to: calls its entry with its argument.
void coroutine_trampoline(void);

#if defined(__x86_64__)

typedef struct {
    uint64_t r15, r14;
    CoroutineEntry *entry; // r13
    void *argument;        // r12
    uint64_t rbx, rbp;
    void (*return_address)(void);
} SavedRegisters;

__asm__(".pushsection .text\n"
        ".globl coroutine_swap_stacks, coroutine_trampoline\n"
        ".type coroutine_swap_stacks, @function\n"
        "coroutine_swap_stacks:\n"
        "    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "    mov %rsp, (%rdi)\n"
        "    mov %rsi, %rsp\n"
        "    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "    ret\n"
        ".type coroutine_trampoline, @function\n"
        "coroutine_trampoline:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined rip\n"
        "    mov %r12, %rdi\n"
        "    call *%r13\n"
        "    .cfi_endproc\n"
        ".popsection\n");

#elif defined(__aarch64__)

typedef struct {
    CoroutineEntry *entry; // x19
    void *argument;        // x20
    uint64_t x21_to_x29[9];
    void (*return_address)(void);
    uint64_t d8_to_d15[8];
} SavedRegisters;

__asm__(".pushsection .text\n"
        ".globl coroutine_swap_stacks, coroutine_trampoline\n"
        ".p2align 2\n"
        ".type coroutine_swap_stacks, %function\n"
        "coroutine_swap_stacks:\n"
        "    stp x19, x20, [sp, -160]!; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]\n"
        "    stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]\n"
        "    stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]\n"
        "    mov x2, sp\n"
        "    str x2, [x0]\n"
        "    mov sp, x1\n"
        "    ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]\n"
        "    ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]; ldp x29, x30, [sp, 80]\n"
        "    ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]; ldp x19, x20, [sp], 160\n"
        "    ret\n"
        ".type coroutine_trampoline, %function\n"
        "coroutine_trampoline:\n"
        "    .cfi_startproc\n"
        "    .cfi_undefined x30\n"
        "    mov x0, x20\n"
        "    blr x19\n"
        "    .cfi_endproc\n"
        ".popsection\n");

#else
#error "Tenure switches stacks on x86-64 and AArch64 only"
#endif

bool coroutine_create(Coroutine *coroutine, size_t stack_size, CoroutineEntry *entry, void *argument) {
    stack_size = align_up(stack_size, GUARD_SIZE);
    uint8_t *start = mmap(NULL, GUARD_SIZE + stack_size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (start == MAP_FAILED) return false;
    if (mprotect(start, GUARD_SIZE, PROT_NONE) != 0) {
        munmap(start, GUARD_SIZE + stack_size);
        return false;
    }
    uint8_t *stack = start + GUARD_SIZE;
    madvise(stack, stack_size, MADV_NOHUGEPAGE); // or each of thousands of threads could cost 2 MiB
    // Were all tops at one offset in their pages, they would compete for the same few cache sets.
    size_t stagger = XXH3_64bits(&stack, sizeof stack) % STAGGER_LINES * CACHE_LINE;
    SavedRegisters *saved = (SavedRegisters *)(stack + stack_size - stagger) - 1;
    *saved = (SavedRegisters){.entry = entry, .argument = argument, .return_address = coroutine_trampoline};
    *coroutine = (Coroutine){.stack_pointer = (uint8_t *)saved, .stack = stack, .stack_size = stack_size};
    return true;
}

void coroutine_free(Coroutine *coroutine) {
    // The frames that it never returned from would leave their red zones to the next user of these addresses.
    __asan_unpoison_memory_region(coroutine->stack_pointer,
                                  (size_t)(coroutine->stack + coroutine->stack_size - coroutine->stack_pointer));
    munmap(coroutine->stack - GUARD_SIZE, GUARD_SIZE + coroutine->stack_size);
}

void coroutine_prefetch(const Coroutine *coroutine) {
    for (size_t line = 0; line < HOT_LINES; line++) __builtin_prefetch(coroutine->stack_pointer + line * CACHE_LINE);
}

void coroutine_started(Coroutine *origin) {
    const void *bottom = NULL;
    size_t size = 0;
    __sanitizer_finish_switch_fiber(NULL, &bottom, &size);
    if (origin->stack) return;
    origin->stack = (uint8_t *)bottom;
    origin->stack_size = size;
}

void coroutine_switch(Coroutine *from, Coroutine *to) {
    void *fake_stack = NULL;
    __sanitizer_start_switch_fiber(&fake_stack, to->stack, to->stack_size);
    coroutine_swap_stacks(&from->stack_pointer, to->stack_pointer);
    __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
}

void coroutine_leave(Coroutine *from, Coroutine *to) {
    __sanitizer_start_switch_fiber(NULL, to->stack, to->stack_size);
    coroutine_swap_stacks(&from->stack_pointer, to->stack_pointer);
    UNREACHABLE("a coroutine that had left was resumed");
}
