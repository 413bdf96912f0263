#include "vm/classfile/verify/types.h"

static SlotType intern(Verifier *v, const char *text, size_t length) {
    arrput(v->interned, symbol_intern(v->symbols, text, length));
    return slot_object(arrlast(v->interned));
}

SlotType slot_named(Verifier *v, const char *class_name) { return intern(v, class_name, strlen(class_name)); }

SlotType slot_for_descriptor(Verifier *v, const char *text) {
    switch (*text) {
    case 'J': return slot_of(SLOT_LONG);
    case 'F': return slot_of(SLOT_FLOAT);
    case 'D': return slot_of(SLOT_DOUBLE);
    case 'L': return intern(v, text + 1, strcspn(text + 1, ";"));
    case '[': return intern(v, text, (size_t)(descriptor_skip(text) - text));
    default: return slot_of(SLOT_INT);
    }
}

SlotType slot_array_of(Verifier *v, SlotType component) {
    char *name = text_format(slot_is_array(component) ? "[%s" : "[L%s;", component.name->text);
    SlotType array = slot_named(v, name);
    free(name);
    return array;
}

static SlotType component_of(Verifier *v, SlotType array) { return slot_for_descriptor(v, array.name->text + 1); }
static Answer answer_of(bool truth) { return truth ? ANSWER_YES : ANSWER_NO; }

Answer slot_is_assignable(Verifier *v, SlotType from, SlotType to) {
    if (to.kind == SLOT_TOP || slot_equals(from, to)) return ANSWER_YES;
    if (to.kind != SLOT_OBJECT || from.kind != SLOT_OBJECT)
        return answer_of(to.kind == SLOT_OBJECT && from.kind == SLOT_NULL);
    if (to.name == v->object_type.name) return ANSWER_YES;
    if (slot_is_array(to)) {
        if (!slot_is_reference_array(from) || !slot_is_reference_array(to)) return ANSWER_NO;
        return slot_is_assignable(v, component_of(v, from), component_of(v, to));
    }
    Answer is_interface = v->hierarchy->is_interface(v->hierarchy, to.name);
    if (is_interface == ANSWER_FAILED) return ANSWER_FAILED;
    if (slot_is_array(from) && v->infers) return is_interface;
    if (slot_is_array(from))
        return answer_of(symbol_is(to.name, "java/lang/Cloneable") || symbol_is(to.name, "java/io/Serializable"));
    return is_interface == ANSWER_YES ? ANSWER_YES : v->hierarchy->is_subclass(v->hierarchy, from.name, to.name);
}

bool slot_require(Verifier *v, SlotType from, SlotType to, const char *problem) {
    Answer answer = slot_is_assignable(v, from, to);
    return answer == ANSWER_NO ? verifier_refuse_type(v, problem, from, to) : answer == ANSWER_YES;
}

// Any class can be assigned to an interface, so Object stands for all the interfaces that two classes share.
static bool merge_objects(Verifier *v, SlotType a, SlotType b, SlotType *merged) {
    *merged = v->object_type;
    if (slot_is_reference_array(a) && slot_is_reference_array(b)) {
        if (!slot_merge(v, component_of(v, a), component_of(v, b), merged)) return false;
        *merged = slot_array_of(v, *merged);
        return true;
    }
    if (slot_is_array(a) || slot_is_array(b) || a.name == merged->name || b.name == merged->name) return true;
    return v->hierarchy->common_superclass(v->hierarchy, a.name, b.name, &merged->name) != ANSWER_FAILED;
}

bool slot_merge(Verifier *v, SlotType a, SlotType b, SlotType *merged) {
    if (slot_equals(a, b) || (a.kind == SLOT_OBJECT && b.kind == SLOT_NULL))
        *merged = a;
    else if (a.kind == SLOT_NULL && b.kind == SLOT_OBJECT)
        *merged = b;
    else if (a.kind == SLOT_OBJECT && b.kind == SLOT_OBJECT)
        return merge_objects(v, a, b, merged);
    else
        *merged = slot_of(SLOT_TOP);
    return true;
}

TypeFrame type_frame_copy(const TypeFrame *frame) {
    TypeFrame copy = *frame;
    while (copy.local_count > 0 && frame->locals[copy.local_count - 1].kind == SLOT_TOP) copy.local_count--;
    copy.locals = NEW_ARRAY(SlotType, copy.local_count + copy.depth + 1);
    copy.stack = copy.locals + copy.local_count;
    memcpy(copy.locals, frame->locals, copy.local_count * sizeof(SlotType));
    memcpy(copy.stack, frame->stack, copy.depth * sizeof(SlotType));
    return copy;
}

void verifier_load_frame(Verifier *v, const TypeFrame *stored) {
    TypeFrame *frame = &v->frame;
    memcpy(frame->locals, stored->locals, stored->local_count * sizeof(SlotType));
    memset(frame->locals + stored->local_count, 0, (frame->local_count - stored->local_count) * sizeof(SlotType));
    memcpy(frame->stack, stored->stack, stored->depth * sizeof(SlotType));
    frame->depth = stored->depth;
    frame->is_this_uninitialized = stored->is_this_uninitialized;
    v->locals_changed = true;
}

uint32_t verifier_enter_method(Verifier *v) {
    TypeFrame *frame = &v->frame;
    memset(frame->locals, 0, frame->local_count * sizeof(SlotType));
    frame->depth = 0;
    frame->is_this_uninitialized = symbol_is(v->method->name, "<init>") && v->file->super_name;
    v->locals_changed = true;
    uint32_t slot = 0;
    if (!(v->method->access & ACC_STATIC))
        frame->locals[slot++] = frame->is_this_uninitialized ? slot_of(SLOT_UNINITIALIZED_THIS) : v->this_type;
    FOR_EACH_PARAMETER(p, v->method->descriptor->text, 0) {
        frame->locals[slot] = slot_for_descriptor(v, p.text);
        if (slot_is_wide(frame->locals[slot++])) frame->locals[slot++] = slot_of(SLOT_SECOND_HALF);
    }
    return slot;
}

SlotType verifier_caught_type(const Verifier *v, const Handler *handler) {
    return handler->catch_type ? slot_object(constant_text(v->file, handler->catch_type)) : v->throwable_type;
}
