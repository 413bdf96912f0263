// java.lang.invoke.MethodHandleNatives: resolving the members that method handles stand for.
#include <string.h>

#include "support/containers.h"
#include "vm/natives/invoke/member_name.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/runtime/boxes.h"
#include "vm/runtime/call_sites.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/resolve.h"

static uint32_t flags_of(const Vm *vm, const Object *member) {
    return JDK_VALUE(const uint32_t, vm, member, MemberName_flags);
}

static Value init(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const Object *source = arg_object(args, 1);
    const Class *kind = object_class(vm, source);
    if (kind == vm->jdk.classes[CLASS_ReflectField]) {
        const Class *owner = mirror_class(vm, JDK_REF(vm, source, ReflectField_clazz));
        const Field *field = &owner->fields[JDK_VALUE(const int32_t, vm, source, ReflectField_slot)];
        member_name_set_field(t, arg_object(args, 0), field, false);
        return value_none();
    }
    const bool is_method = kind == vm->jdk.classes[CLASS_ReflectMethod];
    Class *owner = mirror_class(vm, is_method ? JDK_REF(vm, source, ReflectMethod_clazz)
                                              : JDK_REF(vm, source, ReflectConstructor_clazz));
    const Method *method = &owner->methods[is_method ? JDK_VALUE(const int32_t, vm, source, ReflectMethod_slot)
                                                     : JDK_VALUE(const int32_t, vm, source, ReflectConstructor_slot)];
    // The library links a signature-polymorphic method itself, once it sees the member unresolved.
    if (!method->polymorphic && class_link(t, owner))
        member_name_set_method(t, arg_object(args, 0), owner, method, true);
    return value_none();
}

static void append_text(char **text, const char *more) {
    const size_t length = strlen(more);
    memcpy(arraddnptr(*text, length), more, length);
}

static void append_type(const Vm *vm, char **text, const Object *mirror) {
    const Class *cls = mirror_class(vm, mirror);
    if (cls->kind == KIND_PRIMITIVE) {
        arrput(*text, basic_type_letter(cls->type));
        return;
    }
    if (!class_is_array(cls)) arrput(*text, 'L');
    append_text(text, cls->name->text);
    if (!class_is_array(cls)) arrput(*text, ';');
}

// MemberName.type is a MethodType, a Class or a descriptor by the time the member is resolved. The caller releases the
// symbol.
static const Symbol *descriptor_of(const Vm *vm, const Object *type) {
    if (object_class(vm, type) == vm->jdk.classes[CLASS_String]) return string_to_symbol(vm, type);
    char *text = NULL;
    if (!object_class(vm, type)->is_mirror_class) {
        const Object *parameters = JDK_REF(vm, type, MethodType_ptypes);
        arrput(text, '(');
        for (int32_t i = 0; i < array_length(vm, parameters); i++) {
            append_type(vm, &text, array_load_ref(vm, parameters, i));
        }
        arrput(text, ')');
        type = JDK_REF(vm, type, MethodType_rtype);
    }
    append_type(vm, &text, type);
    const Symbol *descriptor = symbol_intern(vm->symbols, text, arrlenu(text));
    arrfree(text);
    return descriptor;
}

typedef struct {
    Handle member;
    Class *caller, *named;
    const Symbol *name, *descriptor;
    ReferenceKind kind;
} Request;

static bool resolve_as_field(Thread *t, const Request *request) {
    // The library checks access to fields itself, but loader constraints are the VM's.
    const Field *field = resolve_field_in(t, NULL, request->named, request->name, request->descriptor);
    if (!field ||
        (request->caller && !resolve_constrain(t, request->caller, field->owner, field->name, field->descriptor))) {
        return false;
    }
    member_name_set_field(t, handle_get(request->member), field,
                          request->kind == REF_PUT_FIELD || request->kind == REF_PUT_STATIC);
    return true;
}

static bool check_call_kind(Thread *t, const Request *request, const Method *method) {
    const ReferenceKind kind = request->kind;
    const bool wrong_class = (kind == REF_INVOKE_VIRTUAL && class_is_interface(request->named)) ||
                             (kind == REF_INVOKE_INTERFACE && !class_is_interface(request->named));
    if (!wrong_class && method_is_static(method) == (kind == REF_INVOKE_STATIC)) return true;
    OWNED_TEXT spelling = method_spelling(request->named, request->name, request->descriptor);
    return throw_new(t, CLASS_IncompatibleClassChangeError, "%s '%s'",
                     wrong_class                 ? "Wrong kind of class for method"
                     : kind == REF_INVOKE_STATIC ? "Expected static method"
                                                 : "Expecting non-static method",
                     spelling);
}

static bool resolve_as_method(Thread *t, const Request *request) {
    Method *method = resolve_method_in(t, request->caller, request->named, request->name, request->descriptor);
    if (!method || !check_call_kind(t, request, method)) return false;
    if (method->polymorphic == POLYMORPHIC_GENERIC) {
        return throw_new(t, CLASS_NoSuchMethodError, "%s cannot be resolved as an ordinary method", method->name->text);
    }
    if (request->kind == REF_INVOKE_SPECIAL && !method->is_constructor && !method->polymorphic) {
        method = method_select_special(t, method_special_start(request->caller, request->named), method);
        if (!method) return false;
    }
    member_name_set_method(t, handle_get(request->member), request->named, method,
                           request->kind == REF_INVOKE_VIRTUAL || request->kind == REF_INVOKE_INTERFACE);
    return true;
}

// Whether the member is there to be found, which a speculative look-up asks without the cost of an exception.
static bool exists(const Vm *vm, const Request *request) {
    if (request->kind <= REF_PUT_STATIC) return field_lookup(request->named, request->name, request->descriptor);
    return method_lookup(request->named, request->name, request->descriptor) ||
           method_lookup_polymorphic(vm, request->named, request->name);
}

static Value resolve(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const Object *member = arg_object(args, 0), *caller = arg_object(args, 1);
    const bool speculative = arg_bool(args, 3);
    if (JDK_VALUE(const int64_t, vm, member, MemberName_target)) return value_ref(arg_object(args, 0));
    const Object *owner = JDK_REF(vm, member, MemberName_clazz), *name = JDK_REF(vm, member, MemberName_name),
                 *type = JDK_REF(vm, member, MemberName_type);
    if (!owner || !name || !type) {
        throw_new(t, CLASS_IllegalArgumentException, "nothing to resolve");
        return value_none();
    }
    const Request request = {
        .member = arg_handle(args, 0),
        .caller = caller ? mirror_class(vm, caller) : NULL,
        .named = mirror_class(vm, owner),
        .name = string_to_symbol(vm, name),
        .descriptor = descriptor_of(vm, type),
        .kind = flags_of(vm, member) >> MEMBER_KIND_SHIFT & MEMBER_KIND_MASK,
    };
    const bool resolved = class_link(t, request.named) && (!speculative || exists(vm, &request)) &&
                          (request.kind <= REF_PUT_STATIC ? resolve_as_field : resolve_as_method)(t, &request);
    symbol_release(vm->symbols, request.name);
    symbol_release(vm->symbols, request.descriptor);
    if (speculative && exception_is(t, CLASS_LinkageError)) exception_take(t);
    return value_ref(resolved ? arg_object(args, 0) : NULL);
}

static Value expand(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const Object *member = arg_object(args, 0);
    const int64_t target = JDK_VALUE(const int64_t, vm, member, MemberName_target);
    if (!target) return value_none();
    const Class *owner = mirror_class(vm, JDK_REF(vm, member, MemberName_clazz));
    const uint32_t flags = flags_of(vm, member);
    const Field *field = flags & MEMBER_IS_FIELD ? class_field_at(owner, target, flags & ACC_STATIC) : NULL;
    const Method *method = field ? NULL : member_name_method(vm, member);
    if (!JDK_REF(vm, member, MemberName_name)) {
        Object *name = string_interned(t, (field ? field->name : method->name)->text);
        if (!name) return value_none();
        JDK_STORE_REF(t, arg_object(args, 0), MemberName_name, name);
    }
    if (!JDK_REF(vm, arg_object(args, 0), MemberName_type)) {
        Object *type = string_new(t, (field ? field->descriptor : method->descriptor)->text);
        if (type) JDK_STORE_REF(t, arg_object(args, 0), MemberName_type, type);
    }
    return value_none();
}

static Value field_offset(Thread *t, const NativeArgs *args) {
    return value_long(JDK_VALUE(const int64_t, t->vm, arg_object(args, 0), MemberName_target));
}

static Value static_field_base(Thread *t, const NativeArgs *args) {
    return value_ref(JDK_REF(t->vm, arg_object(args, 0), MemberName_clazz));
}

static Value set_call_site_target(Thread *t, const NativeArgs *args) {
    JDK_STORE_REF(t, arg_object(args, 0), CallSite_target, arg_object(args, 1));
    return value_none();
}

// For an assertion of the library: {an index or offset, what it is relative to}. A method that is not dispatched has
// a negative index.
static Value get_member_vm_info(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const uint32_t flags = flags_of(vm, arg_object(args, 0));
    const ReferenceKind kind = flags >> MEMBER_KIND_SHIFT & MEMBER_KIND_MASK;
    int64_t index = JDK_VALUE(const int64_t, vm, arg_object(args, 0), MemberName_target);
    if (!(flags & MEMBER_IS_FIELD) && kind != REF_INVOKE_VIRTUAL && kind != REF_INVOKE_INTERFACE) index = -1;
    Handle boxed = handle_new(t, box_new(t, TYPE_LONG, value_long(index)));
    Object *info = handle_get(boxed) ? array_new(t, vm->primitive_arrays[TYPE_REFERENCE], 2) : NULL;
    if (!info) return value_none();
    Object *member = arg_object(args, 0);
    array_store_ref(t, info, 0, handle_get(boxed));
    array_store_ref(t, info, 1, flags & MEMBER_IS_FIELD ? JDK_REF(vm, member, MemberName_clazz) : member);
    return value_ref(info);
}

static Value invoked_reflectively(Thread *t, const NativeArgs *args) {
    throw_new(t, CLASS_UnsupportedOperationException, "MethodHandle.%s cannot be invoked reflectively",
              args->method->name->text);
    return value_none();
}

static const Native method_handle_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("init", "(Ljava/lang/invoke/MemberName;Ljava/lang/Object;)V", init),
    NATIVE("resolve", "(Ljava/lang/invoke/MemberName;Ljava/lang/Class;IZ)Ljava/lang/invoke/MemberName;", resolve),
    NATIVE("expand", "(Ljava/lang/invoke/MemberName;)V", expand),
    NATIVE("objectFieldOffset", "(Ljava/lang/invoke/MemberName;)J", field_offset),
    NATIVE("staticFieldOffset", "(Ljava/lang/invoke/MemberName;)J", field_offset),
    NATIVE("staticFieldBase", "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;", static_field_base),
    NATIVE("getMemberVMInfo", "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;", get_member_vm_info),
    NATIVE("setCallSiteTargetNormal", "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
           set_call_site_target),
    NATIVE("setCallSiteTargetVolatile", "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
           set_call_site_target),
    NATIVE("clearCallSiteContext", "(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V", native_nothing_to_do,
           .releases = IN_17), // no compiled code depends on a call site
    NATIVE("getNamedCon", "(I[Ljava/lang/Object;)I",
           native_nothing_to_do), // offers no constants for the library to check
    {0},
};

static const Native handle_natives[] = {
    NATIVE("invoke", "([Ljava/lang/Object;)Ljava/lang/Object;", invoked_reflectively),
    NATIVE("invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;", invoked_reflectively),
    {0},
};

const NativeClass invoke_family[] = {
    NATIVE_CLASS("java/lang/invoke/MethodHandleNatives", method_handle_natives),
    NATIVE_CLASS("java/lang/invoke/MethodHandle", handle_natives),
    {0},
};
