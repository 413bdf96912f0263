#include "vm/debugger/terminal/names.h"

#include "vm/classfile/flow.h"
#include "vm/debugger/engine/variables.h"
#include "vm/runtime/loading.h"

#include <inttypes.h>

static void add_local(Local **locals, const Thread *t, StackWalk walk, char *name, uint32_t slot, BasicType type) {
    Local local = {.name = name, .type = type};
    local.is_readable = variable_read(t, walk, slot, type, &local.value);
    arrput(*locals, local);
}

static void add_inferred(Local **locals, const Thread *t, StackWalk walk) {
    const Method *method = walk.method;
    const int32_t instruction = frame_point(walk.frame)->instruction;
    Body body;
    Flow flow;
    Error err;
    if (instruction < 0 || walk.frame->code->optimization ||
        !body_decode(&body, method_file(method), method->info, method->owner->id, &err))
        return;
    if (flow_analyze_all_types(&flow, &body, &err)) {
        for (uint32_t slot = method->argument_slots; slot < body.max_locals; slot++) {
            const BasicType type = flow_slot_type(&flow, instruction, slot);
            if (type != TYPE_VOID) add_local(locals, t, walk, text_format("local%" PRIu32, slot), slot, type);
        }
        flow_free(&flow);
    }
    body_free(&body);
}

Local *locals_of(const Thread *t, StackWalk walk) {
    const Method *method = walk.method;
    Local *locals = NULL;
    if (!method) return NULL;
    LocalVariable *declared = method_info_variables(method_file(method), method->info);
    for (const LocalVariable *v = declared; v < arrend(declared); v++) {
        if (walk.bci >= v->start && walk.bci < v->start + v->length)
            add_local(&locals, t, walk, text_copy(v->name->text), v->slot, descriptor_type(v->descriptor->text));
    }
    if (declared) {
        arrfree(declared);
        return locals;
    }
    if (!method_is_static(method)) add_local(&locals, t, walk, text_copy("this"), 0, TYPE_REFERENCE);
    FOR_EACH_PARAMETER(p, method->descriptor->text, !method_is_static(method))
        add_local(&locals, t, walk, text_format("arg%" PRIu32, p.index), p.slot, p.type);
    add_inferred(&locals, t, walk);
    return locals;
}

void locals_free(Local *locals) {
    for (ptrdiff_t i = 0; i < arrlen(locals); i++) free(locals[i].name);
    arrfree(locals);
}

static size_t outermost_length(const Class *cls) { return strcspn(cls->name->text, "$"); }

// Higher is likelier.
static int32_t likelihood(const Vm *vm, const Class *cls, const Class *from, const char *name) {
    const bool is_whole = cls->name->length == strlen(name), is_top = outermost_length(cls) == cls->name->length;
    const bool is_own_loader = from && cls->loader == from->loader;
    const bool is_own_nest = is_own_loader && outermost_length(cls) == outermost_length(from) &&
                             strncmp(cls->name->text, from->name->text, outermost_length(cls)) == 0;
    const bool is_in_scope =
        is_top && (cls->package == vm->jdk.classes[CLASS_Object]->package || (from && cls->package == from->package));
    return 1 + is_top + 2 * !cls->loader->is_privileged + 4 * is_own_loader + 8 * is_in_scope + 16 * is_whole +
           32 * is_own_nest;
}

Class *class_named(const Vm *vm, const Class *from, const char *name) {
    Class *best = NULL;
    int32_t highest = 0;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        if (!cls || !cls->file || !cls->mirror || !class_name_fits(cls->name->text, name, strlen(name))) continue;
        if (likelihood(vm, cls, from, name) <= highest) continue;
        highest = likelihood(vm, cls, from, name);
        best = cls;
    }
    return best;
}

Class *class_around(const Vm *vm, const Class *cls) {
    const char *name = cls->name->text, *dollar = strrchr(name, '$');
    const Symbol *outer = dollar ? symbol_find(vm->symbols, name, (size_t)(dollar - name)) : NULL;
    return outer ? class_find_loaded(cls->loader, outer) : NULL;
}
