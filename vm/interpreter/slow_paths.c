#include "vm/interpreter/slow_paths.h"

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/interpreter/interpreter.h"
#include "vm/runtime/access.h"
#include "vm/runtime/call_sites.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"

Code *select_for_call(Thread *t, Cell *call, Class *receiver) {
    const Class *interface = t->vm->classes[call[2].cached_class_id];
    if (interface && !class_interface_table(receiver, interface)) {
        throw_not_implemented(t, receiver, interface);
        return NULL;
    }
    const bool by_class = frame_point(t->stack.frame)->opcode == OP_invokevirtual;
    Method *method = (interface && by_class ? method_select_inherited : method_select)(t, receiver, call[2].method);
    Code *code = method ? method_code(t, method) : NULL;
    if (code) {
        if (call[1].cached_class_id) call_note_other_receiver(call, receiver->id, call[1].cached_class_id);
        call[1].code = code;
        call[1].cached_class_id = receiver->id;
    }
    return code;
}

static void note_member(Cell *call, const Method *named) {
    if (call[1].constant && call[1].constant != (uint64_t)method_id(named)) call[1].cached_class_id = true;
    call[1].constant = (uint64_t)method_id(named);
}

Code *select_for_handle(Thread *t, Cell *call, const Value *args) {
    const Vm *vm = t->vm;
    Method *method = call[2].method;
    int32_t slots = call[1].index;
    // A lambda form that is interpreted reaches one of these methods through another.
    while (method && method->polymorphic > POLYMORPHIC_GENERIC && method->polymorphic < POLYMORPHIC_LINK_NATIVE) {
        const Polymorphic kind = method->polymorphic;
        const Object *receiver = args[0].ref;
        if (kind != POLYMORPHIC_LINK_STATIC && !receiver) {
            throw_plain(t, CLASS_NullPointerException);
            return NULL;
        }
        method = member_name_method(vm, kind == POLYMORPHIC_INVOKE_BASIC
                                            ? JDK_REF(vm, JDK_REF(vm, receiver, MethodHandle_form), LambdaForm_vmentry)
                                            : args[--slots].ref);
        note_member(call, method);
        if (kind >= POLYMORPHIC_LINK_VIRTUAL) method = method_select(t, object_class(vm, receiver), method);
    }
    return method ? method_code(t, method) : NULL;
}

static bool check_length(Thread *t, int32_t length) {
    return length >= 0 || throw_new(t, CLASS_NegativeArraySizeException, "%d", length);
}

Object *new_array_checked(Thread *t, Class *cls, int32_t length) {
    return check_length(t, length) ? heap_new_array(t, cls, length, ALLOCATION_ARRAY) : NULL;
}

static Object *fill_matrix(Thread *t, Class *cls, const Value *lengths, int32_t count) {
    HANDLE_SCOPE(t);
    Handle array = handle_new(t, heap_new_array(t, cls, lengths->i, ALLOCATION_ARRAY));
    for (int32_t i = 0; handle_get(array) && count > 1 && i < lengths->i; i++) {
        Object *row = fill_matrix(t, cls->component, lengths + 1, count - 1);
        if (!row) return NULL;
        array_store_ref(t, handle_get(array), i, row);
    }
    return handle_get(array);
}

Object *new_matrix(Thread *t, Class *cls, const Value *lengths, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!check_length(t, lengths[i].i)) return NULL;
    }
    return fill_matrix(t, cls, lengths, count);
}

void throw_out_of_bounds(Thread *t, int32_t index, int32_t length) {
    throw_new(t, CLASS_ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", index, length);
}

void throw_bad_cast(Thread *t, const Class *cls, const Class *target) {
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT target_name = class_java_name(target);
    OWNED_TEXT places = class_describe_places(t->vm, cls, target);
    throw_new(t, CLASS_ClassCastException, "class %s cannot be cast to class %s (%s)", name, target_name, places);
}

void throw_bad_element(Thread *t, const Class *cls) {
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, CLASS_ArrayStoreException, "%s", name);
}
