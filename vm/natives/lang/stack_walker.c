// StackWalker. Java takes the frames in batches, from inside the call that starts the walk, and names the walk by its
// anchor: a serial number, since it must not see a host address.
#include "support/containers.h"
#include "vm/model/frame.h"
#include "vm/natives/invoke/member_name.h"
#include "vm/natives/lang/stack_trace.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"

// The bits of StackStreamFactory's mode.
enum { CLASSES_ONLY = 0x2, FINDING_CALLER = 0x4, SHOW_HIDDEN = 0x20, LIVE_FRAMES = 0x100 };

// The MemberName of a frame only describes the method, and is never called.
static bool fill_frame_info(Thread *t, Object *info, const StackWalk *walk) {
    HANDLE_SCOPE(t);
    const Vm *vm = t->vm;
    const Method *method = walk->method;
    Handle member = handle_new(t, JDK_REF(vm, info, FrameInfo_memberName));
    JDK_VALUE(int32_t, vm, info, FrameInfo_bci) = walk->bci;
    member_name_set_method(t, handle_get(member), method->owner, method, true);
    return STORE_MADE(t, member, MemberName_name, string_of_symbol(t, method->name)) &&
           STORE_MADE(t, member, MemberName_type, string_of_symbol(t, method->descriptor));
}

static bool check_not_caller_sensitive(Thread *t, const Method *method) {
    if (!(method->info->marks & MARK_CALLER_SENSITIVE)) return true;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    return throw_new(t, CLASS_UnsupportedOperationException,
                     "StackWalker::getCallerClass called from @CallerSensitive '%s' method", spelling);
}

// Both natives take the mode first, and end with the batch's size, its first index and the array.
// Returns the index after the last frame that it filled in.
static int32_t fill_batch(Thread *t, const NativeArgs *args, StackWalk *walk) {
    const int64_t mode = arg_long(args, 1);
    const int32_t start = arg_int(args, 4), end = start + arg_int(args, 3);
    int32_t index = start;
    for (; walk->method && index < end; stack_walk_next(walk)) {
        if (walk->method->is_hidden && !(mode & SHOW_HIDDEN)) continue;
        if (mode & FINDING_CALLER && index == start && !check_not_caller_sensitive(t, walk->method)) break;
        if (mode & CLASSES_ONLY) {
            array_store_ref(t, arg_object(args, 5), index, walk->method->owner->mirror);
        } else if (!fill_frame_info(t, array_load_ref(t->vm, arg_object(args, 5), index), walk)) {
            break;
        }
        index++;
    }
    return index;
}

static bool belongs_to_walker(const Vm *vm, const Class *cls) {
    const Class *base = vm->jdk.classes[CLASS_AbstractStackWalker];
    return cls == base || cls->super == base || cls == vm->jdk.classes[CLASS_StackWalker];
}

static Value walker_start(Thread *t, const NativeArgs *args) {
    NativeState *state = t->vm->natives;
    if (arg_long(args, 1) & LIVE_FRAMES) {
        throw_new(t, CLASS_UnsupportedOperationException, "Tenure does not show the locals and operands of frames");
        return value_none();
    }
    StackWalk walk = stack_walk(t);
    while (walk.method && belongs_to_walker(t->vm, walk.method->owner)) stack_walk_next(&walk);
    for (int32_t i = 0; walk.method && i < arg_int(args, 2); i++) stack_walk_next(&walk);
    const int32_t end = fill_batch(t, args, &walk);
    if (thread_has_exception(t)) return value_none();

    int64_t anchor = ++state->stack_walks_started;
    hmput(state->stack_walks, anchor, walk);
    const Value result =
        CALL_JDK(t, AbstractStackWalker_doStackWalk, pass_ref(arg_handle(args, 0)), pass_long(anchor),
                 pass_int(arg_int(args, 2)), pass_int(arg_int(args, 3)), pass_int(arg_int(args, 4)), pass_int(end));
    (void)hmdel(state->stack_walks, anchor);
    return result;
}

static Value walker_fetch(Thread *t, const NativeArgs *args) {
    NativeState *state = t->vm->natives;
    int64_t anchor = arg_long(args, 2);
    if (hmgeti(state->stack_walks, anchor) < 0) {
        throw_new(t, CLASS_InternalError, "the stack walk has ended");
        return value_none();
    }
    StackWalk walk = hmget(state->stack_walks, anchor);
    const int32_t end = fill_batch(t, args, &walk);
    hmput(state->stack_walks, anchor, walk);
    return value_int(end);
}

static Value element_of_frame(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    const Object *info = arg_object(args, 1), *member = JDK_REF(vm, info, FrameInfo_memberName);
    const Method *method = method_by_id(vm, JDK_VALUE(const int64_t, vm, member, MemberName_target));
    stack_trace_element_fill(t, arg_handle(args, 0), method, JDK_VALUE(const int32_t, vm, info, FrameInfo_bci));
    return value_none();
}

static const Native factory_natives[] = {NATIVE("checkStackWalkModes", "()Z", native_true), {0}};

static const Native walker_natives[] = {
    NATIVE("callStackWalk", "(JIII[Ljava/lang/Object;)Ljava/lang/Object;", walker_start),
    NATIVE("fetchStackFrames", "(JJII[Ljava/lang/Object;)I", walker_fetch),
    {0},
};

static const Native element_natives[] = {
    NATIVE("initStackTraceElement", "(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V", element_of_frame),
    {0}};

const NativeClass stack_walker_family[] = {
    NATIVE_CLASS("java/lang/StackStreamFactory", factory_natives),
    NATIVE_CLASS("java/lang/StackStreamFactory$AbstractStackWalker", walker_natives),
    NATIVE_CLASS("java/lang/StackTraceElement", element_natives),
    {0},
};
