// JNI's references, exceptions, monitors and direct buffers.
#include "vm/foreign/jni.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loading.h"
#include "vm/threads/monitor.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>

uint64_t jni_get_version(const JniCall *call) { return (uint64_t)call->t->vm->release->jni_version; }

uint64_t jni_get_java_vm(const JniCall *call) {
    const uint64_t java_vm = host_c_java_vm();
    jni_write(call, call->words[0], &java_vm, sizeof java_vm);
    return JNI_OK;
}

uint64_t jni_is_virtual_thread(const JniCall *call) {
    const Vm *vm = call->t->vm;
    return object_is_instance(vm, jni_object_or_null(call, call->words[0]), vm->jdk.classes[CLASS_VirtualThread]);
}

// ---- References

static JniRef copy_reference(const JniCall *call, RefKind kind) {
    return ref_new(call->t, kind, jni_object_or_null(call, call->words[0]));
}

uint64_t jni_new_local(const JniCall *call) { return copy_reference(call, REF_LOCAL); }
uint64_t jni_new_global(const JniCall *call) { return copy_reference(call, REF_GLOBAL); }
uint64_t jni_new_weak(const JniCall *call) { return copy_reference(call, REF_WEAK); }
uint64_t jni_get_reference_type(const JniCall *call) { return ref_kind(call->t, call->words[0]); }

// Libraries often delete one twice, which HotSpot lets pass.
uint64_t jni_delete_local(const JniCall *call) {
    if (ref_kind(call->t, call->words[0]) == REF_LOCAL) ref_delete(call->t, call->words[0]);
    return 0;
}

// Only a forged one can be.
static bool is_the_vms_own(const Foreign *foreign, JniRef ref) {
    for (ptrdiff_t i = 0; i < arrlen(foreign->criticals); i++)
        if (foreign->criticals[i].array == ref) return true;
    return false;
}

uint64_t jni_delete_global(const JniCall *call) {
    if (call->words[0] == 0) return 0;
    const RefKind kind = ref_kind(call->t, call->words[0]);
    if ((kind != REF_GLOBAL && kind != REF_WEAK) || is_the_vms_own(call->t->vm->foreign, call->words[0]))
        jni_refuse(call, "a reference that is stale or local");
    ref_delete(call->t, call->words[0]);
    return 0;
}

uint64_t jni_is_same_object(const JniCall *call) {
    const Object *first = jni_object_or_null(call, call->words[0]);
    return first == jni_object_or_null(call, call->words[1]);
}

uint64_t jni_ensure_local_capacity(const JniCall *call) { return jni_int(call, 0) < 0 ? JNI_FAILED : JNI_OK; }

uint64_t jni_push_local_frame(const JniCall *call) {
    if (jni_int(call, 0) < 0) return JNI_FAILED;
    locals_open_scope(&call->frame->thread->locals);
    return JNI_OK;
}

uint64_t jni_pop_local_frame(const JniCall *call) {
    Object *kept = jni_object_or_null(call, call->words[0]);
    Locals *locals = &call->frame->thread->locals;
    const size_t innermost = arrlenu(locals->starts) - 1;
    if (innermost > call->frame->scope) locals_close_scope(call->t, locals, innermost);
    return jni_local(call, kept);
}

// ---- Exceptions

uint64_t jni_throw(const JniCall *call) {
    call->t->exception = jni_instance(call, call->words[0], call->t->vm->jdk.classes[CLASS_Throwable]);
    return JNI_OK;
}

uint64_t jni_exception_occurred(const JniCall *call) { return jni_local(call, handle_get(call->frame->pending)); }
uint64_t jni_exception_check(const JniCall *call) { return handle_get(call->frame->pending) != NULL; }

uint64_t jni_exception_clear(const JniCall *call) {
    handle_set(call->t, call->frame->pending, NULL);
    return 0;
}

uint64_t jni_exception_describe(const JniCall *call) {
    Thread *t = call->t;
    if (!handle_get(call->frame->pending)) return 0;
    OWNED_TEXT name = thread_dump_name(t);
    OWNED_TEXT heading = text_format("Exception in thread \"%s\" ", name);
    host_print(t->vm->host, HOST_STDERR, heading, strlen(heading));
    CALL_JDK(t, Throwable_printStackTrace, pass_ref(call->frame->pending));
    if (thread_has_exception(t)) exception_take(t);
    return jni_exception_clear(call);
}

uint64_t jni_fatal_error(const JniCall *call) { c_abort(call->frame, jni_text(call, call->words[0])); }

// ---- Monitors

uint64_t jni_monitor_enter(const JniCall *call) {
    Thread *t = call->t;
    Handle object = handle_new(t, jni_object_or_null(call, call->words[0]));
    if (!handle_get(object)) {
        throw_plain(t, CLASS_NullPointerException);
        return JNI_FAILED;
    }
    monitor_enter_pinned(t, handle_get(object));
    t->stack.locks[t->stack.lock_count - 1].frame = NULL; // it may outlast the native method
    return JNI_OK;
}

uint64_t jni_monitor_exit(const JniCall *call) {
    Object *object = jni_object_or_null(call, call->words[0]);
    if (object && monitor_exit(call->t, object)) return JNI_OK;
    if (object) {
        throw_new(call->t, CLASS_IllegalMonitorStateException, "current thread is not owner");
    } else {
        throw_plain(call->t, CLASS_NullPointerException);
    }
    return JNI_FAILED;
}

// ---- Direct buffers

uint64_t jni_new_direct_buffer(const JniCall *call) {
    const int64_t capacity = (int64_t)call->words[1];
    if (capacity > INT32_MAX || capacity < INT32_MIN)
        return throw_new(call->t, CLASS_IllegalArgumentException,
                         "JNI NewDirectByteBuffer passed capacity > Integer.MAX_VALUE: (%" PRId64 ")", capacity);
    return jni_local(call, call->t->vm->foreign->upcalls->direct_buffer(call->t, call->words[0], (int32_t)capacity));
}

// NULL if it is anything else.
static const Object *direct_buffer(const JniCall *call) {
    const Vm *vm = call->t->vm;
    const Object *buffer = jni_object_or_null(call, call->words[0]);
    const bool is_direct = object_is_instance(vm, buffer, vm->jdk.classes[CLASS_Buffer]) &&
                           object_is_instance(vm, buffer, vm->jdk.classes[CLASS_DirectBuffer]);
    return is_direct ? buffer : NULL;
}

uint64_t jni_get_buffer_address(const JniCall *call) {
    const Object *buffer = direct_buffer(call);
    return buffer ? JDK_VALUE(const uint64_t, call->t->vm, buffer, Buffer_address) : 0;
}

uint64_t jni_get_buffer_capacity(const JniCall *call) {
    const Object *buffer = direct_buffer(call);
    return buffer ? (uint64_t)JDK_VALUE(const int32_t, call->t->vm, buffer, Buffer_capacity) : JNI_FAILED;
}
