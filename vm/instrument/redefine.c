#include "vm/instrument/redefine.h"

#include "vm/instrument/annotations.h"
#include "vm/instrument/shape.h"
#include "vm/instrument/transform.h"
#include "vm/interpreter/retranslation.h"
#include "vm/options/options.h"
#include "vm/runtime/alterations.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/scheduler/scheduler.h"

bool class_is_modifiable(const Vm *vm, const Class *cls) {
    return cls->kind == KIND_INSTANCE && !cls->is_hidden && cls != vm->jdk.classes[CLASS_Continuation];
}

// ---- One thread at a time changes a class, or the transformers' older answer could come last.

static bool is_claimed_by_another(const Thread *t, const ClassChange *changes, size_t count) {
    const Claim *claims = t->vm->instrumentation->claims;
    for (ptrdiff_t c = 0; c < arrlen(claims); c++) {
        for (size_t i = 0; claims[c].thread != t && i < count; i++)
            if (claims[c].cls == changes[i].cls) return true;
    }
    return false;
}

static void claim(Thread *t, const ClassChange *changes, size_t count) {
    Instrumentation *all = t->vm->instrumentation;
    while (is_claimed_by_another(t, changes, count)) {
        arrput(all->waiting_threads, t->id);
        scheduler_idle(t);
    }
    for (size_t i = 0; i < count; i++) arrput(all->claims, ((Claim){changes[i].cls, t}));
}

static void release_latest_claims(Thread *t, size_t count) {
    Instrumentation *all = t->vm->instrumentation;
    for (ptrdiff_t c = arrlen(all->claims) - 1; count > 0; c--) {
        if (all->claims[c].thread != t) continue;
        arrdel(all->claims, c);
        count--;
    }
    while (arrlen(all->waiting_threads) > 0) {
        Thread *waiting = thread_by_id(t->vm, arrpop(all->waiting_threads));
        if (waiting) scheduler_resume_idle(waiting);
    }
}

// ---- Checking the new bytes

// HotSpot's error has no message here. The one that says what is wrong stays with it, as a suppressed exception.
static bool rethrow_as(Thread *t, const char *class_name) {
    if (exception_is(t, CLASS_OutOfMemoryError) || exception_is(t, CLASS_StackOverflowError)) return false;
    HANDLE_SCOPE(t);
    Handle reason = handle_new(t, exception_take(t));
    throw_named(t, class_name, NULL);
    Handle error = handle_new(t, exception_take(t));
    CALL_JDK(t, Throwable_addSuppressed, pass_ref(error), pass_ref(reason));
    if (!thread_has_exception(t)) t->exception = handle_get(error);
    return false;
}

static bool verify(Thread *t, Class *cls, const ClassFile *file) {
    const Flags *flags = &t->vm->options->flags;
    const bool is_remote = cls->loader->object || t->vm->release->verifies_redefined_jdk;
    return !(is_remote ? flags->BytecodeVerificationRemote : flags->BytecodeVerificationLocal) ||
           class_verify(t, cls, file) || rethrow_as(t, "java/lang/VerifyError");
}

static bool check(Thread *t, Class *cls, ClassFile *file) {
    if (file->name != cls->name) return throw_new(t, CLASS_NoClassDefFoundError, "class names don't match");
    if (cls->state == STATE_ERRONEOUS)
        return throw_new(t, CLASS_InternalError, "class redefinition failed: invalid class");
    if (!class_link(t, cls)) return rethrow_as(t, "java/lang/VerifyError");
    const char *attempt = shape_align(cls->file, file);
    if (attempt)
        return throw_new(t, CLASS_UnsupportedOperationException, "class redefinition failed: attempted to %s", attempt);
    return verify(t, cls, file);
}

static ClassBytes base_of(const Class *cls) {
    const ClassBytes base = class_edition(cls)->base;
    return base.data ? base : (ClassBytes){cls->file->bytes, cls->file->size};
}

// Fills in the redefinition, whose parts the caller frees if there is a failure.
static bool prepare(Thread *t, const ClassChange *change, Redefinition *redefinition) {
    Class *cls = change->cls;
    const ClassBytes given = change->bytes.data ? change->bytes : base_of(cls);
    const Transformed transformed = transform_again(t, cls, given, change->bytes.data ? ROUND_ONCE : ROUND_REPEATED);
    ClassFile *file = class_parse_redefinition(t, cls, transformed.result.data ? transformed.result : given);
    free(transformed.result.data);
    *redefinition = (Redefinition){cls, file, transformed.base};
    if (!file) return rethrow_as(t, object_class(t->vm, t->exception)->name->text);
    if (!check(t, cls, file)) return false;
    transform_note_module(t, class_module(t->vm, cls));
    return true;
}

// ---- Making the change

static void forget_added_constants(Redefinition redefinition) {
    PoolEntry *added = redefinition.cls->added_constants;
    while (arrlen(added) > 0 && arrlast(added).file == redefinition.file) (void)arrpop(added);
}

static bool make_room(Thread *t, const Redefinition *redefinitions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Class *cls = redefinitions[i].cls;
        if (arrlenu(cls->editions) + count <= EDITION_LIMIT && annotations_renumber(cls, redefinitions[i].file))
            continue;
        for (size_t undone = i + 1; undone-- > 0;) forget_added_constants(redefinitions[undone]);
        OWNED_TEXT name = class_java_name(cls);
        return throw_new(t, CLASS_InternalError, "%s has reached Tenure's limit of %d redefinitions or %d constants",
                         name, EDITION_LIMIT, UINT16_MAX);
    }
    return true;
}

// A class caches its members, inherited ones too, with the count at which it read them.
static void outdate_reflection(const Vm *vm, const Class *redefined) {
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && cls->mirror && cls->kind == KIND_INSTANCE && class_is_subtype(cls, redefined))
            JDK_VALUE(uint32_t, vm, cls->mirror, Class_classRedefinedCount)++;
    }
}

static void note_alterations(const Vm *vm, Class *cls) {
    const Edition *first = cls->editions[0];
    if (!cls->loader->is_privileged) return;
    for (uint32_t i = 0; i < cls->method_count; i++) cls->methods[i].is_altered = first->methods[i].is_altered;
    alterations_note(vm, cls, first->file);
}

static void commit(Vm *vm, const Redefinition *redefinitions, size_t count) {
    classes_redefine(vm, redefinitions, count);
    for (size_t i = 0; i < count; i++) {
        note_alterations(vm, redefinitions[i].cls);
        outdate_reflection(vm, redefinitions[i].cls);
    }
}

bool classes_change(Thread *t, const ClassChange *changes, size_t count) {
    Vm *vm = t->vm;
    for (size_t i = 0; i < count; i++) {
        if (!class_is_modifiable(vm, changes[i].cls))
            return throw_named(t, "java/lang/instrument/UnmodifiableClassException", NULL);
    }
    claim(t, changes, count);
    Redefinition *redefinitions = NEW_ARRAY(Redefinition, count);
    bool ok = true;
    t->linking_depth++;
    for (size_t i = 0; ok && i < count; i++) ok = prepare(t, &changes[i], &redefinitions[i]);
    t->linking_depth--;
    ok = ok && make_room(t, redefinitions, count);
    if (ok) commit(vm, redefinitions, count);
    for (size_t i = 0; !ok && i < count; i++) {
        if (redefinitions[i].file) classfile_free(vm->symbols, redefinitions[i].file);
        free(redefinitions[i].base.data);
    }
    free(redefinitions);
    release_latest_claims(t, count);
    return ok;
}
