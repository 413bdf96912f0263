// Compiling a method, stage by stage.
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "support/printable.h"
#include "vm/compiler/unit.h"
#include "vm/host/host.h"
#include "vm/options/options.h"

// "a.B.name", and "@" and the bci of its loop. The caller frees it.
static char *name_of(const CompiledUnit *unit) {
    const Method *method = unit->code->method;
    OWNED_TEXT owner = class_java_name(method->owner);
    OWNED_TEXT name = unit->entry_cell
                          ? text_format("%s.%s@%u", owner, method->name->text, unit->code->points[unit->entry_cell].bci)
                          : text_format("%s.%s", owner, method->name->text);
    return text_printable(name);
}

static bool is_shown(const Vm *vm, const CompiledUnit *unit) {
    const char *wanted = vm->options->compiler.shown_method;
    if (!wanted) return false;
    OWNED_TEXT name = name_of(unit);
    return strcspn(name, "@") == strlen(wanted) && strncmp(name, wanted, strlen(wanted)) == 0;
}

static bool run_passes(IrGraph *graph, bool shows) {
    if (shows) ir_print(graph, "built", stderr);
    ir_simplify(graph);
    ir_choose_banks(graph);
    if (shows) ir_print(graph, "simplified", stderr);
    if (!ir_allocate_locations(graph, &target_locations)) return false;
    if (shows) ir_print(graph, "allocated", stderr);
    return true;
}

static void emit(Compiler *compiler, CompiledUnit *unit, IrGraph *graph, bool shows) {
    IrExit **exits = NULL;
    const MachineCode code = target_emit(graph, &(Linkage){&compiler->vm->layout, compiler->stubs, unit}, &exits);
    unit->range = code_space_install(&compiler->space, &code);
    unit->highest_frame = graph->highest_frame;
    unit_save_exits(unit, graph, exits);
    if (shows) {
        fputs("== machine code\n", stderr);
        target_disassemble(code.bytes, code.instruction_bytes, stderr);
    }
    arrfree(exits);
    free(code.bytes);
}

static void announce(const Compiler *compiler, const CompiledUnit *unit, uint32_t inlined) {
    const CompilerOptions *options = &compiler->vm->options->compiler;
    if (!options->prints_compilation && !options->perf_map) return;
    OWNED_TEXT name = name_of(unit);
    if (options->prints_compilation)
        fprintf(stderr, "[compiled %u] %s: %zu bytes, %u inlined, version %u\n", compiler->unit_count, name,
                unit->range.size, inlined, unit->code->compiler->generation + 1);
    if (options->perf_map) {
        OWNED_TEXT line = text_format("%" PRIxPTR " %zx %s\n", (uintptr_t)unit->range.start, unit->range.size, name);
        host_output_write(options->perf_map, line, strlen(line));
    }
}

// An exit costs about a thousandth of a compilation.
static uint32_t wrong_guesses_allowed(const Vm *vm, uint32_t generation) {
    enum { FIRST = 200, MOST_DOUBLINGS = 20 };
    const bool is_eager = vm->options->compiler.mode == COMPILE_AT_ONCE;
    return (is_eager ? 1 : FIRST) << MIN(generation, MOST_DOUBLINGS);
}

CompiledUnit *unit_make(Compiler *compiler, Code *code, uint32_t entry_cell) {
    const BuildRequest request = {code, entry_cell, dossier_of(code)->generation};
    CompiledUnit *unit = NEW(CompiledUnit);
    *unit = (CompiledUnit){.code = code,
                           .entry_cell = entry_cell,
                           .wrong_guesses_left = wrong_guesses_allowed(compiler->vm, request.generation)};
    const bool shows = is_shown(compiler->vm, unit);
    IrGraph graph;
    ir_start(&graph);
    frontend_build(compiler->vm, &request, &graph, &unit->reliance);
    if (run_passes(&graph, shows)) emit(compiler, unit, &graph, shows);
    const uint32_t inlined = graph.activations->number;
    ir_free(&graph);
    compiler->bytes += unit->bytes;
    if (!unit->range.start) {
        unit_free(compiler, unit);
        return NULL;
    }
    compiler->unit_count++;
    arrput(compiler->units, unit);
    announce(compiler, unit, inlined);
    return unit;
}
