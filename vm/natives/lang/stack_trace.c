// The stack traces and messages of Throwables.
#include "vm/natives/lang/stack_trace.h"

#include "vm/classfile/null_message.h"
#include "vm/natives/lang/names.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"

enum { LINE_OF_NATIVE_METHOD = -2 };

static bool element_fill_origin(Thread *t, Handle element, const Class *cls) {
    const Module *module = class_module(t->vm, cls);
    const Object *loader = cls->loader->object;
    return STORE_MADE(t, element, Element_classLoaderName, loader ? JDK_REF(t->vm, loader, ClassLoader_name) : NULL) &&
           STORE_MADE(t, element, Element_declaringClassObject, cls->mirror) &&
           STORE_MADE(t, element, Element_moduleName, string_of_symbol(t, module->name)) &&
           STORE_MADE(t, element, Element_moduleVersion, module->version ? string_interned(t, module->version) : NULL);
}

bool stack_trace_element_fill(Thread *t, Handle element, const Method *method, uint16_t bci) {
    Class *cls = method->owner;
    const ClassFile *file = method_file(method);
    JDK_VALUE(int32_t, t->vm, handle_get(element), Element_lineNumber) =
        method_is_native(method) ? LINE_OF_NATIVE_METHOD : method_info_line(file, method->info, bci);
    return element_fill_origin(t, element, cls) &&
           STORE_MADE(t, element, Element_declaringClass, class_name_string(t, cls)) &&
           STORE_MADE(t, element, Element_methodName, string_of_symbol(t, method->name)) &&
           STORE_MADE(t, element, Element_fileName, string_of_symbol(t, file->source_file));
}

Object *stack_trace_element_new(Thread *t, const Method *method, uint16_t bci) {
    HANDLE_SCOPE(t);
    Handle element = jdk_instance_new(t, CLASS_Element);
    return handle_get(element) && stack_trace_element_fill(t, element, method, bci) ? handle_get(element) : NULL;
}

static int32_t throwable_depth(const Vm *vm, const Object *throwable) {
    return JDK_REF(vm, throwable, Throwable_backtrace) ? JDK_VALUE(const int32_t, vm, throwable, Throwable_depth) : 0;
}

static Value fill_elements(Thread *t, Handle elements, Handle backtrace, int32_t depth) {
    const Vm *vm = t->vm;
    for (int32_t i = 0; i < depth && i < array_length(vm, handle_get(elements)); i++) {
        HANDLE_SCOPE(t);
        const BacktraceEntry entry = backtrace_entry(vm, handle_get(backtrace), i);
        Handle element = handle_new(t, array_load_ref(vm, handle_get(elements), i));
        if (!stack_trace_element_fill(t, element, entry.method, entry.bci)) break;
    }
    return value_none();
}

static Value elements_of_throwable(Thread *t, const NativeArgs *args) {
    const Object *throwable = arg_object(args, 1);
    Handle backtrace = handle_new(t, JDK_REF(t->vm, throwable, Throwable_backtrace));
    return fill_elements(t, arg_handle(args, 0), backtrace, throwable_depth(t->vm, throwable));
}

static Value elements_of_backtrace(Thread *t, const NativeArgs *args) {
    return fill_elements(t, arg_handle(args, 0), arg_handle(args, 1), arg_object(args, 1) ? arg_int(args, 2) : 0);
}

static Value throwable_fill_in_stack_trace(Thread *t, const NativeArgs *args) {
    backtrace_fill(t, arg_handle(args, 0));
    return value_ref(arg_object(args, 0));
}

static Value null_pointer_extended_message(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const Object *exception = arg_object(args, 0);
    if (!vm->options->flags.ShowCodeDetailsInExceptionMessages) return value_none();
    if (throwable_depth(vm, exception) == 0 || backtrace_top_is_hidden(vm, exception)) return value_none();
    const BacktraceEntry top = backtrace_entry(vm, JDK_REF(vm, exception, Throwable_backtrace), 0);
    if (method_is_native(top.method)) return value_none();
    OWNED_TEXT message = null_pointer_message(method_file(top.method), top.method->info, top.bci);
    return value_ref(message ? string_new(t, message) : NULL);
}

static const Native element_natives[] = {
    NATIVE("initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V", elements_of_throwable,
           .releases = IN_17),
    NATIVE("initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V", elements_of_backtrace,
           .releases = SINCE_21),
    {0},
};

static const Native throwable_natives[] = {
    NATIVE("fillInStackTrace", "(I)Ljava/lang/Throwable;", throwable_fill_in_stack_trace),
    {0},
};

static const Native null_pointer_natives[] = {
    NATIVE("getExtendedNPEMessage", "()Ljava/lang/String;", null_pointer_extended_message),
    {0},
};

const NativeClass stack_trace_family[] = {
    NATIVE_CLASS("java/lang/StackTraceElement", element_natives),
    NATIVE_CLASS("java/lang/Throwable", throwable_natives),
    NATIVE_CLASS("java/lang/NullPointerException", null_pointer_natives),
    {0},
};
