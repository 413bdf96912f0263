// The calls that method handles are made of: invokeBasic and the linkTo methods. Each goes to the method that a
// MemberName names. Where a hint says which that is, one comparison lets it be inlined.
#include "vm/compiler/frontend/builder.h"
#include "vm/compiler/lookups.h"
#include "vm/runtime/call_sites.h"
#include "vm/runtime/dispatch.h"

// NULL if the interpreter has more to do. The receiver is NULL unless the method depends on it.
static Code *code_of_member(const Vm *vm, int64_t id, const Object *receiver) {
    Method *method = method_by_id(vm, id);
    if (method->polymorphic) return NULL;
    if (receiver) method = method_try_select(object_class(vm, receiver), method);
    return method ? method->code : NULL;
}

static IrNode *member_name_of(Builder *b, Polymorphic kind) {
    if (kind != POLYMORPHIC_INVOKE_BASIC) return argument_value(b, (uint32_t)current_cell(b)[1].index - 1);
    IrNode *form = LOAD_JDK_FIELD(b, argument_value(b, 0), MethodHandle_form, TYPE_REFERENCE);
    return LOAD_JDK_FIELD(b, form, LambdaForm_vmentry, TYPE_REFERENCE);
}

static Method *guessed_method(const Builder *b, const IrNode *id) {
    const Cell *seen = current_cell(b) + 1;
    Value guess;
    if (!get_hint(id, &guess) || !follows_hints(b)) guess.j = seen->cached_class_id ? 0 : (int64_t)seen->constant;
    if (!guess.j || !class_by_method_id(b->vm, guess.j)) return NULL;
    Method *method = method_by_id(b->vm, guess.j);
    return method->polymorphic ? NULL : method;
}

void build_handle_call(Builder *b) {
    const Polymorphic kind = current_cell(b)[2].method->polymorphic;
    const bool selects = kind == POLYMORPHIC_LINK_VIRTUAL || kind == POLYMORPHIC_LINK_INTERFACE;
    if (kind > POLYMORPHIC_LINK_INTERFACE) {
        leave_to_interpreter(b, EXIT_ROUTINE);
        return;
    }
    IrNode *receiver = kind == POLYMORPHIC_LINK_STATIC ? NULL : not_null(b, argument_value(b, 0));
    IrNode *id = LOAD_JDK_FIELD(b, not_null(b, member_name_of(b, kind)), MemberName_target, TYPE_LONG);
    Method *method = guessed_method(b, id);
    if (!method || (!selects && !method->code)) {
        invoke_unknown(
            b, not_null(b, CALL_C(b, I64, code_of_member, pointer(b, b->vm), id, selects ? receiver : constant(b, 0))));
        return;
    }
    require(b, (Question){TEST_EQ, I64, id, constant(b, method_id(method))}, EXIT_GUESS);
    if (selects) {
        invoke_selected(b, method, NULL, (Receivers){0});
    } else {
        invoke(b, method->code);
    }
}
