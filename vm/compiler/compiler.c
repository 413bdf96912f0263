// When code is compiled, entered and given up.
#include "vm/compiler/compiler.h"

#include <sys/param.h>

#include "vm/compiler/unit.h"
#include "vm/interpreter/operations.h"
#include "vm/options/options.h"

enum {
    HOT_CALLS = 1500,
    TURNS_BEFORE_COUNTING = 2000, // of all the method's loops
    HOT_TURNS = 4000,             // of one
    CALLS_AFTER_LOOPING = 2,
    // A sweep visits every frame, so it waits until there is this much to free, and more if there are many threads.
    RETIRED_BYTES_BEFORE_SWEEP = 32 << 10,
    RETIRED_BYTES_PER_THREAD = 256,
};

static void retire_all(Compiler *compiler) {
    const Heat *heat = &compiler->vm->interpreter->heat;
    while (arrlen(compiler->units) > 0) {
        CompiledUnit *unit = arrlast(compiler->units);
        unit->code->calls_left = heat->calls;
        unit->code->turns_left = heat->turns;
        unit_retire(compiler, unit);
    }
}

// When the limit is reached all code goes, and what is still hot comes back.
static CompiledUnit *compile(Compiler *compiler, Code *code, uint32_t entry_cell) {
    const bool is_full = compiler->bytes > compiler->vm->options->compiler.memory_limit;
    if (is_full) retire_all(compiler);
    const uint64_t worth_sweeping = RETIRED_BYTES_BEFORE_SWEEP + RETIRED_BYTES_PER_THREAD * thread_count(compiler->vm);
    if (is_full || compiler->retired_bytes > worth_sweeping) units_sweep(compiler);
    CompiledUnit *unit = dossier_can_compile(code) ? unit_make(compiler, code, entry_cell) : NULL;
    if (!unit) code->calls_left = code->turns_left = INT64_MAX;
    return unit;
}

static bool is_plain_native(const Code *code) {
    return !code->watch && cell_operation(code, &code->cells[1]) == DO_run_native;
}

// Whether the code has an entry that leads to compiled code.
static bool prepare_entry(Compiler *compiler, Code *code) {
    if (code->compiler && code->compiler->unit) return true;
    if (is_plain_native(code)) {
        code->entry = compiler->stubs[STUB_NATIVE];
        code->calls_left = INT64_MAX;
        return false;
    }
    Dossier *dossier = dossier_of(code);
    dossier->was_hot = true;
    dossier->unit = compile(compiler, code, 0);
    if (!dossier->unit) return false;
    code->entry = dossier->unit->range.start;
    return true;
}

static void enter(const Compiler *compiler, Stub stub, Thread *t, Handover *handover, const uint8_t *address) {
    ((EnterFunction *)compiler->stubs[stub])(t, handover, address);
}

static void take_call(Thread *t, Handover *handover) {
    const Compiler *compiler = t->vm->compiler;
    if (prepare_entry(t->vm->compiler, handover->code)) enter(compiler, STUB_CALL, t, handover, handover->code->entry);
}

static void take_loop(Thread *t, Handover *handover) {
    Compiler *compiler = t->vm->compiler;
    Frame *frame = t->stack.frame;
    Code *code = frame->code;
    const uint32_t cell = (uint32_t)(frame->pc - code->cells);
    LoopDossier *loop = dossier_loop(code, cell);
    if (!loop->unit) {
        code->calls_left = MIN(code->calls_left, CALLS_AFTER_LOOPING);
        if (compiler->vm->options->compiler.mode != COMPILE_AT_ONCE && ++loop->turns < HOT_TURNS) return;
        if (!(loop->unit = compile(compiler, code, cell))) return;
    }
    if ((const Frame *)(frame->slots + loop->unit->highest_frame) > t->stack.limit) return;
    if (!frame->return_address) frame->return_address = compiler->stubs[STUB_RETURNED];
    handover->slots = frame->slots;
    enter(compiler, STUB_RESUME, t, handover, loop->unit->range.start);
}

static void take_over(Thread *t, Handover *handover) {
    Compiler *compiler = t->vm->compiler;
    if (handover->kind == HANDOVER_CALL) {
        take_call(t, handover);
    } else if (handover->kind == HANDOVER_CONTINUE) {
        take_loop(t, handover);
    } else if (handover->return_address != compiler->stubs[STUB_RETURNED]) {
        enter(compiler, STUB_RESUME, t, handover, handover->return_address);
    }
    if (handover->kind != HANDOVER_CALL) return;
    // The interpreter makes this one, which may have come from compiled code.
    Code *callee = handover->code;
    if (handover->return_address == compiler->stubs[STUB_RETURNED]) handover->return_address = NULL;
    if (handover->return_address && (--callee->calls_left < 0 || is_plain_native(callee))) {
        Frame waiting = {.caller = t->stack.frame,
                         .return_address = handover->return_address}; // where a sweep finds it
        t->stack.frame = &waiting;
        prepare_entry(compiler, callee);
        t->stack.frame = waiting.caller;
        handover->return_address = waiting.return_address;
    }
}

static bool make_stubs(Compiler *compiler) {
    uint32_t offsets[STUB_COUNT];
    const MachineCode code = target_make_stubs(&(StubCallees){unit_exit, run_native_for_compiled}, offsets);
    const uint8_t *start = code_space_install(&compiler->space, &code).start;
    free(code.bytes);
    for (Stub stub = 0; start && stub < STUB_COUNT; stub++) compiler->stubs[stub] = start + offsets[stub];
    return start != NULL;
}

static void code_replaced(Vm *vm, Code *code) {
    compiler_forget_method(vm, code->method);
    compiler_forget_code(vm, code);
    lookups_forget_callees(&vm->compiler->lookups);
}

static const CompilerUpcalls upcalls = {take_over, code_replaced};

void compiler_create(Vm *vm) {
    const CompileMode mode = vm->options->compiler.mode;
    if (mode == COMPILE_NEVER || vm->interpreter->watch || !target_is_host()) return;
    Compiler *compiler = vm->compiler = NEW(Compiler);
    compiler->vm = vm;
    code_space_create(&compiler->space);
    lookups_create(&compiler->lookups, vm);
    if (!make_stubs(compiler)) {
        compiler_free(vm);
        return;
    }
    vm->interpreter->compiler = &upcalls;
    vm->interpreter->heat = (Heat){.calls = mode == COMPILE_AT_ONCE ? 0 : HOT_CALLS,
                                   .turns = mode == COMPILE_AT_ONCE ? 0 : TURNS_BEFORE_COUNTING,
                                   .entry = compiler->stubs[STUB_INTERPRET]};
}

void compiler_free(Vm *vm) {
    Compiler *compiler = vm->compiler;
    if (!compiler) return;
    retire_all(compiler);
    for (ptrdiff_t i = 0; i < arrlen(compiler->retired); i++) unit_free(compiler, compiler->retired[i]);
    arrfree(compiler->retired);
    arrfree(compiler->units);
    lookups_free(&compiler->lookups);
    code_space_free(&compiler->space);
    free(compiler);
    vm->compiler = NULL;
}

static bool relies_on(const CompiledUnit *unit, const Method *method) {
    for (ptrdiff_t i = 0; i < arrlen(unit->reliance.methods); i++) {
        if (unit->reliance.methods[i] == method) return true;
    }
    return false;
}

void compiler_forget_method(Vm *vm, Method *method) {
    Compiler *compiler = vm->compiler;
    if (!compiler || !method->is_relied_on) return;
    method->is_relied_on = false;
    for (ptrdiff_t i = arrlen(compiler->units); i-- > 0;) {
        if (relies_on(compiler->units[i], method)) unit_retire(compiler, compiler->units[i]);
    }
    units_sweep(compiler);
}

void compiler_forget_code(Vm *vm, Code *code) {
    const Dossier *dossier = code->compiler;
    if (!dossier) return;
    if (dossier->unit) unit_retire(vm->compiler, dossier->unit);
    for (ptrdiff_t i = 0; i < arrlen(dossier->loops); i++) {
        if (dossier->loops[i].unit) unit_retire(vm->compiler, dossier->loops[i].unit);
    }
    dossier_free(code);
}
