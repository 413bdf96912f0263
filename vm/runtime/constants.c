#include "vm/runtime/constants.h"

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/runtime/access.h"
#include "vm/runtime/boxes.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/kept.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/resolve.h"
#include "vm/runtime/strings.h"

static Class *resolve_type(Thread *t, const Class *from, const char *descriptor) {
    Class *type = class_load_type(t, from->loader, descriptor);
    return type && access_check_class(t, from, type) ? type : NULL;
}

Object *resolve_method_type(Thread *t, Class *from, const Symbol *descriptor) {
    HANDLE_SCOPE(t);
    FOR_EACH_PARAMETER(p, descriptor->text, 0) {
        if (!resolve_type(t, from, p.text)) return NULL;
    }
    Class *result = resolve_type(t, from, descriptor_return(descriptor->text));
    Handle parameters = handle_new(t, result ? class_load_parameters(t, from->loader, descriptor->text) : NULL);
    if (!handle_get(parameters)) return NULL;
    return CALL_JDK(t, MethodHandleNatives_findMethodHandleType, pass_class(result), pass_ref(parameters)).ref;
}

// The MethodType or Class of a member's descriptor.
static Object *resolve_member_type(Thread *t, Edition *from, uint16_t member) {
    const Symbol *descriptor = constant_member_descriptor(from->file, member);
    if (descriptor->text[0] == '(') return resolve_method_type(t, from->owner, descriptor);
    const Class *type = resolve_type(t, from->owner, descriptor->text);
    return type ? type->mirror : NULL;
}

static Object *make_method_handle(Thread *t, Edition *from, uint16_t index) {
    const Constant *entry = &from->file->constants[index];
    const uint16_t member = entry->second;
    Class *owner = resolve_member_class(t, from, member);
    if (!owner) return NULL;
    const ConstantTag tag = from->file->tags[member];
    if (tag != CONSTANT_FIELDREF && class_is_interface(owner) != (tag == CONSTANT_INTERFACE_METHODREF)) {
        resolve_method(t, from, member); // throws the right error
        return NULL;
    }
    Handle type = handle_new(t, resolve_member_type(t, from, member));
    if (thread_has_exception(t)) return NULL;
    Handle name = handle_new(t, string_interned(t, constant_member_name(from->file, member)->text));
    if (thread_has_exception(t)) return NULL;
    return CALL_JDK(t, MethodHandleNatives_linkMethodHandleConstant, pass_class(from->owner), pass_int(entry->first),
                    pass_class(owner), pass_ref(name), pass_ref(type))
        .ref;
}

// Any loadable constant, boxed if it is primitive.
static Object *resolve_boxed(Thread *t, Edition *from, uint16_t index) {
    const Value value = {.bits = from->file->constants[index].bits};
    switch (from->file->tags[index]) {
    case CONSTANT_INTEGER: return box_new(t, TYPE_INT, value);
    case CONSTANT_FLOAT: return box_new(t, TYPE_FLOAT, value);
    case CONSTANT_LONG: return box_new(t, TYPE_LONG, value);
    case CONSTANT_DOUBLE: return box_new(t, TYPE_DOUBLE, value);
    case CONSTANT_CLASS: {
        const Class *cls = resolve_class(t, from, index);
        return cls ? cls->mirror : NULL;
    }
    default: {
        const uint32_t number = resolve_constant(t, from, index);
        return number ? class_kept(t->vm, from->owner, number) : NULL;
    }
    }
}

static Object *resolve_arguments(Thread *t, Edition *from, const IndexList *arguments) {
    HANDLE_SCOPE(t);
    if (arguments->count == 0) return NULL;
    Handle array = handle_new(t, array_new(t, t->vm->primitive_arrays[TYPE_REFERENCE], arguments->count));
    for (uint16_t i = 0; i < arguments->count && !thread_has_exception(t); i++) {
        Object *argument = resolve_boxed(t, from, arguments->items[i]);
        if (argument) array_store_ref(t, handle_get(array), i, argument);
    }
    return handle_get(array);
}

bool resolve_bootstrap(Thread *t, Edition *from, uint16_t index, Bootstrap *bootstrap) {
    const BootstrapMethod *specifier = &from->file->bootstraps[from->file->constants[index].first];
    bootstrap->method = handle_new(t, resolve_boxed(t, from, specifier->method_handle));
    if (thread_has_exception(t)) return false;
    bootstrap->name = handle_new(t, string_interned(t, constant_member_name(from->file, index)->text));
    if (thread_has_exception(t)) return false;
    bootstrap->type = handle_new(t, resolve_member_type(t, from, index));
    if (thread_has_exception(t)) return false;
    bootstrap->arguments = handle_new(t, resolve_arguments(t, from, &specifier->arguments));
    return !thread_has_exception(t);
}

static Object *make_dynamic_constant(Thread *t, Edition *from, uint16_t index) {
    Bootstrap bootstrap;
    if (!resolve_bootstrap(t, from, index, &bootstrap)) return NULL;
    if (jdk_has_method(t->vm, METHOD_MethodHandleNatives_linkDynamicConstant))
        return CALL_JDK(t, MethodHandleNatives_linkDynamicConstant, pass_class(from->owner), PASS_BOOTSTRAP(bootstrap))
            .ref;
    return CALL_JDK(t, MethodHandleNatives_linkDynamicConstantAt, pass_class(from->owner), pass_int(index),
                    PASS_BOOTSTRAP(bootstrap))
        .ref;
}

static Object *make_constant(Thread *t, Edition *from, uint16_t index) {
    const ConstantTag tag = from->file->tags[index];
    if (tag == CONSTANT_STRING) return string_interned(t, constant_text(from->file, index)->text);
    if (!entry_push(t)) return NULL; // dynamic constants may form a cycle
    t->linking_depth++;
    Object *object = tag == CONSTANT_METHOD_TYPE ? resolve_method_type(t, from->owner, constant_text(from->file, index))
                     : tag == CONSTANT_METHOD_HANDLE ? make_method_handle(t, from, index)
                                                     : make_dynamic_constant(t, from, index);
    t->linking_depth--;
    entry_pop(t);
    return object;
}

// When threads race to resolve an entry, the first outcome holds for all.
uint32_t resolve_constant(Thread *t, Edition *from, uint16_t index) {
    CHECK_MAY_COLLECT(t);
    Resolution *resolution = &from->resolutions[index];
    if (!resolution->kept && !resolution->failure) {
        HANDLE_SCOPE(t);
        Handle object = handle_new(t, make_constant(t, from, index));
        if (thread_has_exception(t) && !resolution->kept) {
            class_keep_failure(t, from->owner, &resolution->failure);
            return 0;
        }
        exception_take(t);
        if (!resolution->kept && !resolution->failure) resolution->kept = class_keep(t, from->owner, object);
    }
    if (resolution->failure) throw_kept_failure(t, from->owner, resolution->failure, true);
    return resolution->kept;
}
