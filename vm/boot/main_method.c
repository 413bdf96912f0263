#include "vm/boot/main_method.h"

#include "vm/model/object.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"

static bool takes_no_arguments(const Vm *vm) {
    enum { MAIN_WITHOUT_ARGS = 1 };
    const Object *helper = vm->jdk.classes[CLASS_LauncherHelper]->mirror;
    if (JDK_HAS(vm, LauncherHelper_noArgMain)) return JDK_VALUE(const uint8_t, vm, helper, LauncherHelper_noArgMain);
    return JDK_HAS(vm, LauncherHelper_mainType) &&
           JDK_VALUE(const int32_t, vm, helper, LauncherHelper_mainType) & MAIN_WITHOUT_ARGS;
}

static Object *make_instance(Thread *t, Class *cls) {
    Method *constructor =
        class_declared_method(cls, symbol_of(t->vm->symbols, "<init>"), symbol_of(t->vm->symbols, "()V"));
    if (constructor && !(cls->access & ACC_ABSTRACT)) return construct(t, constructor, NULL);
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, CLASS_InstantiationException, "%s", name);
    return NULL;
}

void main_method_call(Thread *t, Class *cls, Handle arguments) {
    Vm *vm = t->vm;
    const char *descriptor = takes_no_arguments(vm) ? "()V" : "([Ljava/lang/String;)V";
    Method *method = method_lookup(cls, symbol_of(vm->symbols, "main"), symbol_of(vm->symbols, descriptor));
    if (!method) return;
    if (method_is_static(method)) {
        call_method(t, method, (const Argument[]){pass_ref(arguments)});
        return;
    }
    Handle instance = handle_new(t, make_instance(t, cls));
    if (!thread_has_exception(t)) call_virtual(t, method, (const Argument[]){pass_ref(instance), pass_ref(arguments)});
}
