// Choosing the method that a call runs.
#include "vm/compiler/frontend/builder.h"
#include "vm/compiler/state.h"

static bool is_only_implementation(const Method *method) {
    return !class_is_interface(method->owner) && !method->is_overridden && method->code;
}

// A class that the cell has seen may have been unloaded since.
static Code *selected_by(const Builder *b, uint32_t class_id, Method *resolved, const Class *named) {
    Class *cls = b->vm->classes[class_id];
    return cls ? select_quietly(cls, resolved, named) : NULL;
}

static void invoke_on(Builder *b, IrNode *receiver, uint32_t class_id, Code *callee) {
    learn(b, receiver, FACT_EXACT, b->vm->classes[class_id]);
    invoke(b, callee);
}

static void dispatch_by_table(Builder *b, IrNode *receiver, const Method *resolved, const Class *named) {
    const int64_t selector = lookups_selector(&b->vm->compiler->lookups, resolved, named);
    IrNode *code = look_up(b, class_id_of(b, receiver), ASKS_CALLEE, constant(b, selector));
    invoke_unknown(b, not_null(b, code));
}

void invoke_selected(Builder *b, Method *resolved, const Class *named, Receivers seen) {
    IrNode *receiver = not_null(b, argument_value(b, 0));
    if (!named && is_only_implementation(resolved)) {
        invoke(b, resolved->code);
        return;
    }
    const Class *exact = exact_class(b, receiver);
    if (exact) {
        seen = (Receivers){.first = exact->id};
    } else if (hinted_object(receiver) && follows_hints(b)) {
        seen = (Receivers){.first = object_class(b->vm, hinted_object(receiver))->id};
    }
    Code *first = selected_by(b, seen.first, resolved, named), *second = selected_by(b, seen.second, resolved, named);
    if (seen.has_more || !first) {
        dispatch_by_table(b, receiver, resolved, named);
        return;
    }
    if (second) {
        Path *others = fork_path(b, has_class(b, receiver, b->vm->classes[seen.second]));
        invoke_on(b, receiver, seen.second, second);
        b->path = others;
    }
    require(b, has_class(b, receiver, b->vm->classes[seen.first]), EXIT_GUESS);
    invoke_on(b, receiver, seen.first, first);
}

void build_call(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    if (operation == DO_call_virtual || operation == DO_call_interface) {
        const bool has_more = cell[2].index == MANY_RECEIVERS;
        invoke_selected(b, cell[2].method, b->vm->classes[cell[2].cached_class_id],
                        (Receivers){cell[1].cached_class_id, has_more ? 0 : (uint32_t)cell[2].index, has_more});
    } else if (operation == DO_call_handle) {
        build_handle_call(b);
    } else {
        const bool has_receiver =
            operation == DO_call_handle_site || (operation != DO_call_site && !method_is_static(cell[1].code->method));
        if (has_receiver) not_null(b, argument_value(b, 0));
        invoke(b, cell[1].code);
    }
}
