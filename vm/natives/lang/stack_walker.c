// StackWalker. Java takes the frames in batches, from inside the call that starts the walk, and names the walk by its
// anchor: a serial number, since it must not see a host address.
#include "support/containers.h"
#include "vm/model/frame.h"
#include "vm/natives/invoke/member_name.h"
#include "vm/natives/lang/stack_trace.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/threads/virtual/frames.h"

// The bits of StackStreamFactory's mode.
enum { CLASSES_ONLY = 0x2, FINDING_CALLER = 0x4, SHOW_HIDDEN = 0x20, LIVE_FRAMES = 0x100 };
// The bits of ClassFrameInfo.flags that say something of the method.
enum { MEMBER_IS_HIDDEN = 0x400000, MEMBER_FLAGS = 0xffffff };

// Every native that fills a batch takes the mode first, and ends with the batch's size, its first index and the array.
typedef struct {
    int64_t mode;
    int32_t size, start;
    Handle frames;
} Batch;

// Since ClassFrameInfo came, the mode is an int, and batches are measured by counts and not by their ends.
static bool has_class_frames(const Vm *vm) { return vm->jdk.classes[CLASS_ClassFrameInfo]; }

static Batch batch_of(const Thread *t, const NativeArgs *args) {
    const int32_t last = (int32_t)descriptor_parameter_count(args->method->descriptor->text);
    return (Batch){.mode = has_class_frames(t->vm) ? arg_int(args, 1) : arg_long(args, 1),
                   .size = arg_int(args, last - 2),
                   .start = arg_int(args, last - 1),
                   .frames = arg_handle(args, last)};
}

// The MemberName of a frame only describes the method, and is never called.
static bool fill_member_frame(Thread *t, Handle info, const StackWalk *walk) {
    const Vm *vm = t->vm;
    const Method *method = walk->method;
    Handle member = handle_new(t, JDK_REF(vm, handle_get(info), FrameInfo_memberName));
    JDK_VALUE(int32_t, vm, handle_get(info), FrameInfo_bci) = walk->bci;
    member_name_set_method(t, handle_get(member), method->owner, method, true);
    JDK_VALUE(int64_t, vm, handle_get(member), MemberName_target) = method_edition_id(method);
    return STORE_MADE(t, member, MemberName_name, string_of_symbol(t, method->name)) &&
           STORE_MADE(t, member, MemberName_type, string_of_symbol(t, method->descriptor));
}

static bool fill_class_frame(Thread *t, Handle info, const StackWalk *walk, bool classes_only) {
    const Vm *vm = t->vm;
    const Method *method = walk->method;
    uint32_t *flags = &JDK_VALUE(uint32_t, vm, handle_get(info), ClassFrameInfo_flags);
    *flags = (*flags & ~(uint32_t)MEMBER_FLAGS) | method->access | (method->is_hidden ? MEMBER_IS_HIDDEN : 0) |
             (method->info->marks & MARK_CALLER_SENSITIVE ? MEMBER_CALLER_SENSITIVE : 0);
    if (classes_only) return STORE_MADE(t, info, FrameInfo_memberName, method->owner->mirror);
    JDK_VALUE(int32_t, vm, handle_get(info), FrameInfo_bci) = walk->bci;
    Handle resolved = jdk_instance_new(t, CLASS_ResolvedMethodName);
    if (!STORE_MADE(t, resolved, ResolvedMethodName_vmholder, method->owner->mirror)) return false;
    JDK_VALUE(int64_t, vm, handle_get(resolved), ResolvedMethodName_target) = method_edition_id(method);
    return STORE_MADE(t, info, FrameInfo_memberName, handle_get(resolved));
}

static bool fill_frame(Thread *t, const Batch *batch, int32_t index, const StackWalk *walk) {
    HANDLE_SCOPE(t);
    const bool classes_only = batch->mode & CLASSES_ONLY;
    if (classes_only && !has_class_frames(t->vm))
        return element_store_made(t, batch->frames, index, walk->method->owner->mirror);
    Handle info = handle_new(t, array_load_ref(t->vm, handle_get(batch->frames), index));
    return has_class_frames(t->vm) ? fill_class_frame(t, info, walk, classes_only) : fill_member_frame(t, info, walk);
}

static bool check_not_caller_sensitive(Thread *t, const Method *method) {
    if (!(method->info->marks & MARK_CALLER_SENSITIVE)) return true;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    return throw_new(t, CLASS_UnsupportedOperationException,
                     "StackWalker::getCallerClass called from @CallerSensitive '%s' method", spelling);
}

// Returns how many frames it filled in.
static int32_t fill_batch(Thread *t, const Batch *batch, StackWalk *walk) {
    const int32_t room = has_class_frames(t->vm) ? batch->size - batch->start : batch->size;
    int32_t count = 0;
    for (; walk->method && count < room; stack_walk_next(walk)) {
        if (walk->method->is_hidden && !(batch->mode & SHOW_HIDDEN)) continue;
        if (batch->mode & FINDING_CALLER && count == 0 && !check_not_caller_sensitive(t, walk->method)) break;
        if (!fill_frame(t, batch, batch->start + count, walk)) break;
        count++;
    }
    return count;
}

static bool belongs_to_walker(const Vm *vm, const Class *cls) {
    const Class *base = vm->jdk.classes[CLASS_AbstractStackWalker];
    return cls == base || cls->super == base || cls == vm->jdk.classes[CLASS_StackWalker];
}

// The continuation of an unmounted thread stays as it is, since the library has suspended that thread.
static StackWalk walk_asked_for(const Thread *t, const NativeArgs *args) {
    const Object *continuation = t->vm->jdk.classes[CLASS_Continuation] ? arg_object(args, 4) : NULL;
    if (!continuation) return stack_walk(t);
    const Thread *owner = frames_owner(t->vm, continuation);
    return owner ? stack_walk(owner) : (StackWalk){0};
}

static Value walker_start(Thread *t, const NativeArgs *args) {
    NativeState *state = t->vm->natives;
    const Batch batch = batch_of(t, args);
    const int32_t skipped = arg_int(args, 2);
    if (batch.mode & LIVE_FRAMES) {
        throw_new(t, CLASS_UnsupportedOperationException, "Tenure does not show the locals and operands of frames");
        return value_none();
    }
    StackWalk walk = walk_asked_for(t, args);
    while (walk.method && belongs_to_walker(t->vm, walk.method->owner)) stack_walk_next(&walk);
    for (int32_t i = 0; walk.method && i < skipped; i++) stack_walk_next(&walk);
    const int32_t count = fill_batch(t, &batch, &walk);
    if (thread_has_exception(t)) return value_none();

    int64_t anchor = ++state->stack_walks_started;
    hmput(state->stack_walks, anchor, walk);
    const Value result = CALL_JDK(t, AbstractStackWalker_doStackWalk, pass_ref(arg_handle(args, 0)), pass_long(anchor),
                                  pass_int(skipped), pass_int(has_class_frames(t->vm) ? count : batch.size),
                                  pass_int(batch.start), pass_int(batch.start + count));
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
    const Batch batch = batch_of(t, args);
    StackWalk walk = hmget(state->stack_walks, anchor);
    const int32_t count = fill_batch(t, &batch, &walk);
    hmput(state->stack_walks, anchor, walk);
    return value_int(has_class_frames(t->vm) ? count : batch.start + count);
}

static const Method *method_of_frame(const Vm *vm, const Object *info) {
    const Object *member = JDK_REF(vm, info, FrameInfo_memberName);
    return method_by_id(vm, has_class_frames(vm) ? JDK_VALUE(const int64_t, vm, member, ResolvedMethodName_target)
                                                 : JDK_VALUE(const int64_t, vm, member, MemberName_target));
}

static Value element_of_frame(Thread *t, const NativeArgs *args) {
    const Object *info = arg_object(args, 1);
    stack_trace_element_fill(t, arg_handle(args, 0), method_of_frame(t->vm, info),
                             JDK_VALUE(const int32_t, t->vm, info, FrameInfo_bci));
    return value_none();
}

static Value expand_frame(Thread *t, const NativeArgs *args) {
    const Method *method = method_of_frame(t->vm, arg_object(args, 0));
    Handle info = arg_handle(args, 0);
    if (STORE_MADE(t, info, FrameInfo_name, string_of_symbol(t, method->name)) &&
        !JDK_REF(t->vm, handle_get(info), FrameInfo_type))
        STORE_MADE(t, info, FrameInfo_type, string_of_symbol(t, method->descriptor));
    return value_none();
}

static const Native factory_natives[] = {NATIVE("checkStackWalkModes", "()Z", native_true), {0}};

#define CONTINUATION_AND_BATCH \
    "Ljdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/Object;)Ljava/lang/Object;"

static const Native walker_natives[] = {
    NATIVE("callStackWalk", "(JIII[Ljava/lang/Object;)Ljava/lang/Object;", walker_start, .releases = IN_17),
    NATIVE("callStackWalk", "(JI" CONTINUATION_AND_BATCH, walker_start, .releases = IN_21),
    NATIVE("callStackWalk", "(II" CONTINUATION_AND_BATCH, walker_start, .releases = SINCE_25),
    NATIVE("fetchStackFrames", "(JJII[Ljava/lang/Object;)I", walker_fetch, .releases = UNTIL_21),
    NATIVE("fetchStackFrames", "(IJIII[Ljava/lang/Object;)I", walker_fetch, .releases = SINCE_25),
    {0},
};

static const Native element_natives[] = {
    NATIVE("initStackTraceElement", "(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V", element_of_frame),
    {0}};

static const Native frame_natives[] = {NATIVE("expandStackFrameInfo", "()V", expand_frame), {0}};

const NativeClass stack_walker_family[] = {
    NATIVE_CLASS("java/lang/StackStreamFactory", factory_natives),
    NATIVE_CLASS("java/lang/StackStreamFactory$AbstractStackWalker", walker_natives),
    NATIVE_CLASS("java/lang/StackTraceElement", element_natives),
    NATIVE_CLASS("java/lang/StackFrameInfo", frame_natives, .releases = SINCE_25),
    {0},
};
