#include "vm/exploring/thread_place.h"

#include "support/memory.h"
#include "vm/threads/thread_dump.h"

static CodePlace place_of(StackWalk walk) {
    return (CodePlace){walk.method ? method_edition_id(walk.method) : 0, walk.bci};
}

ThreadPlace thread_place(const Thread *t) {
    StackWalk program = thread_dump_program_frame(t), top = stack_walk(t);
    while (top.method && (top.method->is_hidden || method_is_native(top.method))) stack_walk_next(&top);
    return (ThreadPlace){place_of(program), top.frame != program.frame ? place_of(top) : (CodePlace){0}};
}

static void print_part(const Vm *vm, const char *lead, CodePlace place, FILE *out) {
    if (!place.method || !class_by_method_id(vm, place.method)) return;
    OWNED_TEXT text = thread_dump_place(method_by_id(vm, place.method), place.bci);
    fprintf(out, " %s %s", lead, text);
}

void thread_place_print(const Vm *vm, ThreadPlace place, FILE *out) {
    print_part(vm, "at", place.program, out);
    print_part(vm, "in", place.library, out);
}
