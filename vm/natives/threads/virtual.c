// Virtual threads and their continuations.
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/threads/virtual/continuation.h"

static Value enter(Thread *t, const NativeArgs *args) {
    continuation_run(t, arg_handle(args, 0));
    return value_none();
}

static Value yield(Thread *t, const NativeArgs *args IGNORED) { return value_int((int32_t)continuation_yield(t)); }

static Value pinning(Thread *t, const NativeArgs *args IGNORED) {
    return value_int(t->carrier ? (int32_t)continuation_pinning(t) : NOT_PINNED);
}

static bool pin(Thread *t, const Value *args IGNORED, Value *result IGNORED) {
    if (t->carrier) continuation_pin(t);
    return true;
}

static bool unpin(Thread *t, const Value *args IGNORED, Value *result IGNORED) {
    return !t->carrier || continuation_unpin(t);
}

static Value refuse_unpin(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(throw_new(t, CLASS_IllegalStateException, "Not pinned"));
}

static bool carrier_thread(Thread *t, const Value *args IGNORED, Value *result) {
    *result = value_ref(thread_platform(t)->object);
    return true;
}

static Value set_current_thread(Thread *t, const NativeArgs *args) {
    Object *shown = arg_object(args, 1) == t->object ? NULL : arg_object(args, 1);
    if (t->vm->tracker) track_root(t, t->shown_object, shown);
    t->shown_object = shown;
    return value_none();
}

// Java takes a list, which here has one thread at a time.
static Value take_unblocked(Thread *t, const NativeArgs *args IGNORED) {
    Object *thread = continuation_await_unblocked(t)->object;
    JDK_VALUE(uint8_t, t->vm, thread, VirtualThread_onWaitingList) = true;
    return value_ref(thread);
}

// A virtual thread reports its own uncaught exception. This only looks on, and lets the method run.
static bool see_uncaught(Thread *t, const Value *args, Value *result IGNORED) {
    if (t->is_virtual && t->vm->probes.at_uncaught && args[1].ref) t->vm->probes.at_uncaught(t, args[1].ref);
    return false;
}

static bool no_agent_to_tell(Thread *t IGNORED, const Value *args IGNORED, Value *result IGNORED) { return true; }

static const Native support_natives[] = {NATIVE("isSupported0", "()Z", native_true), {0}};

static const Native continuation_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("enterSpecial", "(Ljdk/internal/vm/Continuation;ZZ)V", enter),
    NATIVE("doYield", "()I", yield),
    NATIVE("isPinned0", "(Ljdk/internal/vm/ContinuationScope;)I", pinning),
    INTRINSIC("pin", "()V", pin),
    NATIVE("unpin", "()V", refuse_unpin, .intrinsic = unpin),
    {0},
};

static const Native thread_natives[] = {
    INTRINSIC("currentCarrierThread", "()Ljava/lang/Thread;", carrier_thread),
    NATIVE("setCurrentThread", "(Ljava/lang/Thread;)V", set_current_thread),
    INTRINSIC("dispatchUncaughtException", "(Ljava/lang/Throwable;)V", see_uncaught),
    {0},
};

static const Native virtual_thread_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    INTRINSIC("notifyJvmtiStart", "()V", no_agent_to_tell),
    INTRINSIC("notifyJvmtiEnd", "()V", no_agent_to_tell),
    INTRINSIC("notifyJvmtiMount", "(Z)V", no_agent_to_tell),
    INTRINSIC("notifyJvmtiUnmount", "(Z)V", no_agent_to_tell),
    INTRINSIC("notifyJvmtiHideFrames", "(Z)V", no_agent_to_tell, .releases = IN_21),
    INTRINSIC("notifyJvmtiDisableSuspend", "(Z)V", no_agent_to_tell, .releases = SINCE_25),
    NATIVE("postPinnedEvent", "(Ljava/lang/String;)V", native_nothing_to_do, .releases = SINCE_25),
    NATIVE("takeVirtualThreadListToUnblock", "()Ljava/lang/VirtualThread;", take_unblocked, .releases = SINCE_25),
    {0},
};

const NativeClass virtual_thread_family[] = {
    NATIVE_CLASS("jdk/internal/vm/ContinuationSupport", support_natives, .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/vm/Continuation", continuation_natives, .releases = SINCE_21),
    NATIVE_CLASS("java/lang/Thread", thread_natives, .releases = SINCE_21),
    NATIVE_CLASS("java/lang/VirtualThread", virtual_thread_natives, .releases = SINCE_21),
    {0},
};
