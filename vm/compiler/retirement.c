// The end of compiled code. A frame that waits in a call holds all that the interpreter needs, so to take it out of
// compiled code is to change its callee's return address.
#include <stdlib.h>

#include "vm/compiler/unit.h"

void unit_free(Compiler *compiler, CompiledUnit *unit) {
    if (unit->range.start) code_space_release(&compiler->space, unit->range);
    compiler->bytes -= unit->bytes;
    for (ptrdiff_t i = 0; i < arrlen(unit->reliance.places); i++) free(unit->reliance.places[i]);
    arrfree(unit->reliance.places);
    arrfree(unit->reliance.methods);
    arrfree(unit->constants);
    free(unit->activations);
    free(unit->exits);
    free(unit->slots);
    free(unit);
}

void unit_retire(Compiler *compiler, CompiledUnit *unit) {
    Code *code = unit->code;
    if (unit->entry_cell) {
        dossier_loop(code, unit->entry_cell)->unit = NULL;
    } else {
        code->compiler->unit = NULL;
        code->entry = compiler->stubs[STUB_INTERPRET];
    }
    ptrdiff_t position = arrlen(compiler->units) - 1;
    while (compiler->units[position] != unit) position--;
    arrdelswap(compiler->units, position);
    arrput(compiler->retired, unit);
    compiler->retired_bytes += unit->bytes;
    unit->is_retired = true;
}

static int by_address(const void *a, const void *b) {
    return (*(CompiledUnit *const *)a)->range.start < (*(CompiledUnit *const *)b)->range.start ? -1 : 1;
}

static int compare_with_range(const void *address, const void *element) {
    const CodeRange *range = &(*(CompiledUnit *const *)element)->range;
    return (const uint8_t *)address < range->start ? -1 : (const uint8_t *)address >= range->start + range->size;
}

void units_sweep(Compiler *compiler) {
    const Vm *vm = compiler->vm;
    const size_t count = arrlenu(compiler->retired);
    if (count == 0) return;
    qsort(compiler->retired, count, sizeof *compiler->retired, by_address);
    for (size_t i = 0; i < thread_count(vm); i++) {
        for (Frame *frame = thread_at(vm, i)->stack.frame; frame; frame = frame->caller) {
            if (frame->return_address &&
                bsearch(frame->return_address, compiler->retired, count, sizeof *compiler->retired, compare_with_range))
                frame->return_address = compiler->stubs[STUB_RETURNED];
        }
    }
    for (size_t i = 0; i < count; i++) unit_free(compiler, compiler->retired[i]);
    arrclear(compiler->retired);
    compiler->retired_bytes = 0;
}
