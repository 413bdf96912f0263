// Who is calling: for caller-sensitive methods, access control contexts and deserialization.
#include "support/containers.h"
#include "vm/model/frame.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/runtime/access.h"

// The locals of AccessController.executePrivileged.
enum { PRIVILEGED_CONTEXT_SLOT = 1, PRIVILEGED_CALLER_SLOT = 2 };

// Whether the method only passes a call on, for reflection or for a method handle.
static bool is_go_between(const Vm *vm, const Method *method) {
    if (method->info->marks & MARK_LAMBDA_FORM ||
        method_current(method) == vm->jdk.methods[METHOD_ReflectMethod_invoke])
        return true;
    const Class *accessor = vm->jdk.classes[CLASS_MethodAccessorImpl];
    return accessor && class_is_subtype(method->owner, accessor);
}

static Value reflection_get_caller_class(Thread *t, const NativeArgs *args IGNORED) {
    StackWalk walk = stack_walk(t);
    stack_walk_next(&walk);
    if (!walk.method) return value_none();
    if (!(walk.method->info->marks & MARK_CALLER_SENSITIVE)) {
        throw_new(t, CLASS_InternalError, "CallerSensitive annotation expected at frame 1");
        return value_none();
    }
    do {
        stack_walk_next(&walk);
    } while (walk.method && is_go_between(t->vm, walk.method));
    return value_ref(walk.method ? walk.method->owner->mirror : NULL);
}

static Value security_manager_class_context(Thread *t, const NativeArgs *args IGNORED) {
    Class **classes = NULL;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        if (!method_is_native(walk.method) && !is_go_between(t->vm, walk.method)) arrput(classes, walk.method->owner);
    }
    Object *array = class_array_new(t, classes);
    arrfree(classes);
    return value_ref(array);
}

static Value latest_user_defined_loader(Thread *t, const NativeArgs *args IGNORED) {
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        const Class *cls = walk.method->owner;
        if (!cls->loader->is_privileged && !class_is_reflection_accessor(t->vm, cls)) {
            return value_ref(cls->loader->object);
        }
    }
    return value_none();
}

static Object *domain_of(const Vm *vm, const Class *cls) { return JDK_REF(vm, cls->mirror, Class_protection_domain); }

typedef struct {
    const Class **classes; // growable array: one for each run of frames with the same protection domain
    Value *privileged;     // the locals of the innermost doPrivileged, or NULL
} DomainsOnStack;

static DomainsOnStack domains_on_stack(const Thread *t) {
    const Vm *vm = t->vm;
    DomainsOnStack found = {0};
    const Object *previous = NULL;
    for (StackWalk walk = stack_walk(t); walk.method && !found.privileged; stack_walk_next(&walk)) {
        const Class *cls = walk.method->owner;
        if (walk.method == vm->jdk.methods[METHOD_AccessController_executeAction] ||
            walk.method == vm->jdk.methods[METHOD_AccessController_executeExceptionAction]) {
            found.privileged = walk.frame->slots;
            const Object *caller = found.privileged[PRIVILEGED_CALLER_SLOT].ref;
            if (caller) cls = mirror_class(vm, caller);
        }
        const Object *domain = domain_of(vm, cls);
        if (!domain || domain == previous) continue;
        arrput(found.classes, cls);
        previous = domain;
    }
    return found;
}

static Object *domain_array_new(Thread *t, const Class *const *classes) {
    Object *array = classes ? handle_get(jdk_array_new(t, CLASS_ProtectionDomain, arrlen(classes))) : NULL;
    for (int32_t i = 0; array && i < arrlen(classes); i++) array_store_ref(t, array, i, domain_of(t->vm, classes[i]));
    return array;
}

static Object *context_new(Thread *t, const DomainsOnStack *found) {
    Handle inner = handle_new(t, found->privileged ? found->privileged[PRIVILEGED_CONTEXT_SLOT].ref : NULL);
    if (!found->classes && found->privileged && !handle_get(inner)) return NULL; // only the system's own code
    Handle context = jdk_instance_new(t, CLASS_AccessControlContext);
    if (thread_has_exception(t)) return NULL;
    JDK_VALUE(uint8_t, t->vm, handle_get(context), AccessControlContext_isPrivileged) = found->privileged != NULL;
    JDK_VALUE(uint8_t, t->vm, handle_get(context), AccessControlContext_isAuthorized) = true;
    JDK_STORE_REF(t, handle_get(context), AccessControlContext_privilegedContext, handle_get(inner));
    STORE_MADE(t, context, AccessControlContext_context, domain_array_new(t, found->classes));
    return handle_get(context);
}

static Value stack_access_control_context(Thread *t, const NativeArgs *args IGNORED) {
    DomainsOnStack found = domains_on_stack(t);
    Object *context = context_new(t, &found);
    arrfree(found.classes);
    return value_ref(context);
}

static Value inherited_access_control_context(Thread *t, const NativeArgs *args IGNORED) {
    return value_ref(t->object ? JDK_REF(t->vm, t->object, Thread_inheritedAccessControlContext) : NULL);
}

static const Native reflection_natives[] = {
    NATIVE("getCallerClass", "()Ljava/lang/Class;", reflection_get_caller_class),
    {0},
};

static const Native security_manager_natives[] = {
    NATIVE("getClassContext", "()[Ljava/lang/Class;", security_manager_class_context),
    {0},
};

static const Native vm_natives[] = {
    NATIVE("latestUserDefinedLoader0", "()Ljava/lang/ClassLoader;", latest_user_defined_loader),
    {0},
};

static const Native access_controller_natives[] = {
    NATIVE("getStackAccessControlContext", "()Ljava/security/AccessControlContext;", stack_access_control_context),
    NATIVE("getInheritedAccessControlContext", "()Ljava/security/AccessControlContext;",
           inherited_access_control_context),
    NATIVE("ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", native_nothing_to_do),
    {0},
};

const NativeClass callers_family[] = {
    NATIVE_CLASS("jdk/internal/reflect/Reflection", reflection_natives),
    NATIVE_CLASS("java/lang/SecurityManager", security_manager_natives, .releases = UNTIL_21),
    NATIVE_CLASS("jdk/internal/misc/VM", vm_natives),
    NATIVE_CLASS("java/security/AccessController", access_controller_natives, .releases = UNTIL_21),
    {0},
};
