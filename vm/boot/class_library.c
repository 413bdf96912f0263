#include "vm/boot/class_library.h"

#include <string.h>

#include "support/containers.h"
#include "support/text.h"
#include "vm/heap/heap.h"
#include "vm/instrument/agents.h"
#include "vm/model/object.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/runtime.h"
#include "vm/runtime/strings.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/java_thread.h"

enum { ADDRESS_SIZE = 8, PAGE_SIZE = 4096 };

static void require_success(Thread *t) {
    if (!thread_has_exception(t)) return;
    const Vm *vm = t->vm;
    const Object *error = t->exception;
    if (vm->phase >= PHASE_LIBRARY) {
        Handle thrown = handle_new(t, exception_take(t));
        CALL_JDK(t, Throwable_printStackTrace, pass_ref(thrown));
        error = handle_get(thrown);
    }
    const Object *message = JDK_REF(vm, error, Throwable_detailMessage);
    runtime_fail_to_start(t, object_class(vm, error)->name->text, message ? string_to_utf8(vm, message) : NULL);
}

static void create_primitives(Thread *t) {
    Vm *vm = t->vm;
    for (BasicType type = TYPE_BOOLEAN; type < TYPE_LIMIT; type++) {
        if (type == TYPE_REFERENCE) continue;
        Class *cls = class_new(vm, KIND_PRIMITIVE, symbol_of(vm->symbols, basic_type_name(type)), vm->boot_loader);
        cls->type = type;
        cls->access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
        cls->nest_host = cls;
        class_set_supertypes(cls, NULL);
        class_complete(t, cls);
        cls->state = STATE_INITIALIZED;
        vm->primitives[type] = cls;
        if (type != TYPE_VOID) vm->primitive_arrays[type] = class_array_of(t, cls);
    }
    vm->primitive_arrays[TYPE_REFERENCE] = jdk_array_class(t, CLASS_Object);
}

// The classes that C code uses before any Java code has named them. Nothing can be thrown yet: a failure exits.
static void load_first_classes(Thread *t) {
    static const JdkClass first[] = {
        CLASS_Cloneable, CLASS_String,        CLASS_Throwable,     CLASS_ClassLoader,    CLASS_Module,
        CLASS_Thread,    CLASS_SoftReference, CLASS_WeakReference, CLASS_FinalReference, CLASS_PhantomReference};
    jdk_class_loaded(t, CLASS_Class);
    classes_complete_early(t);
    for (size_t i = 0; i < COUNT_OF(first); i++) jdk_class_loaded(t, first[i]);
    create_primitives(t);
}

static void set_unsafe_constants(Thread *t) {
    const Class *constants = jdk_class(t, CLASS_UnsafeConstants);
    require_success(t);
    JDK_VALUE(int32_t, t->vm, constants->mirror, UnsafeConstants_ADDRESS_SIZE0) = ADDRESS_SIZE;
    JDK_VALUE(int32_t, t->vm, constants->mirror, UnsafeConstants_PAGE_SIZE) = PAGE_SIZE;
    JDK_VALUE(uint8_t, t->vm, constants->mirror, UnsafeConstants_UNALIGNED_ACCESS) = true;
}

static void initialize_all(Thread *t, const JdkClass *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        jdk_class(t, ids[i]);
        require_success(t);
    }
}

#define INITIALIZE(t, ...) initialize_all(t, (const JdkClass[]){__VA_ARGS__}, COUNT_OF(((JdkClass[]){__VA_ARGS__})))

static void note_patched_modules(Vm *vm) {
    for (ptrdiff_t i = 0; i < arrlen(vm->options->properties); i++) {
        const Property *property = &vm->options->properties[i];
        if (!text_after(property->key, "jdk.module.patch.")) continue;
        const Symbol *name = symbol_find(vm->symbols, property->value, strcspn(property->value, "="));
        Module *module = module_find(vm->boot_loader, name);
        if (module) module->is_patched = true;
    }
}

void boot_class_library(Thread *t, const NativeLibrary *natives) {
    Vm *vm = t->vm;
    load_first_classes(t);
    INITIALIZE(t, CLASS_String, CLASS_System, CLASS_Class);
    exceptions_reserve(t);
    java_thread_attach_main(t);
    require_success(t);
    INITIALIZE(t, CLASS_Module);
    set_unsafe_constants(t);
    INITIALIZE(t, CLASS_ReflectMethod, CLASS_Finalizer);
    CALL_JDK(t, System_initPhase1);
    require_success(t);
    vm->phase = PHASE_LIBRARY;

    // The library counts on these being ready before their first use, which may come when the stack or heap is full.
    INITIALIZE(t, CLASS_NullPointerException, CLASS_ClassCastException, CLASS_ArrayStoreException,
               CLASS_ArithmeticException, CLASS_IllegalMonitorStateException, CLASS_IllegalArgumentException,
               CLASS_MethodHandle, CLASS_MemberName, CLASS_MethodHandleNatives);
    const int32_t failed = CALL_JDK(t, System_initPhase2, pass_int(false), pass_int(false)).i;
    require_success(t);
    if (failed) scheduler_stop(t, 1); // it has printed why
    vm->phase = PHASE_MODULES;
    note_patched_modules(vm);
    CALL_JDK(t, System_initPhase3);
    require_success(t);
    natives->start(t);
    require_success(t);
    agents_start(t);
    require_success(t);
}
