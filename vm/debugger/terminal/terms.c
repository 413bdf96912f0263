// The values of names, fields and elements.
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/engine/variables.h"
#include "vm/debugger/terminal/evaluation.h"
#include "vm/model/string.h"
#include "vm/runtime/boxes.h"
#include "vm/tracking/tracking.h"

#include <inttypes.h>

Term evaluation_fail(Evaluation *e, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT text = text_format_list(format, args);
    va_end(args);
    if (!e->has_failed) error_set(e->err, "%s", text);
    e->has_failed = true;
    return (Term){.type = TYPE_VOID};
}

const char *evaluation_keep(Evaluation *e, char *text) {
    string_list_take(&e->texts, text);
    return text;
}

Term term_of(Evaluation *e, BasicType type, Value value) {
    if (type == TYPE_REFERENCE) value.bits = debugger_name_object(e->d, value.ref);
    return (Term){.type = type, .value = value};
}

Object *term_object(const Evaluation *e, Term term) {
    const bool is_object = term.kind == TERM_VALUE && term.type == TYPE_REFERENCE && term.value.bits;
    return is_object ? tracker_find_object(e->d->vm, term.value.bits) : NULL;
}

Term term_value(Evaluation *e, Term term) {
    if (!is_live(e) || term.kind <= TERM_TEXT) return term;
    if (term.kind == TERM_CLASS) return evaluation_fail(e, "%s is a class; name one of its fields", term.text);
    return evaluation_fail(e, "there is no variable, field or loaded class %s here", term.text);
}

Term term_unboxed(Evaluation *e, Term term) {
    term = term_value(e, term);
    Value value;
    const BasicType type = is_live(e) ? box_open(e->d->vm, term_object(e, term), &value) : TYPE_REFERENCE;
    return type == TYPE_REFERENCE ? term : term_of(e, type, value);
}

const char *term_string(Evaluation *e, Term term) {
    const Vm *vm = e->d->vm;
    const Object *object = term_object(e, term);
    if (term.kind == TERM_TEXT) return term.text;
    const bool is_string = object_is_instance(vm, object, vm->jdk.classes[CLASS_String]);
    return is_string && JDK_REF(vm, object, String_value) ? evaluation_keep(e, string_to_utf8(vm, object)) : NULL;
}

static Term read_variable(Evaluation *e, Object *holder, uint64_t offset, BasicType type, const Field *field) {
    Term term = term_of(e, type, object_load(e->d->vm, holder, offset, type));
    term.variable = (Variable){tracker_object_id(e->d->vm, holder), offset, type};
    term.field = field;
    return term;
}

static Term read_field(Evaluation *e, Object *object, const Field *field) {
    Object *holder = field_is_static(field) ? field->owner->mirror : object;
    if (!holder) return evaluation_fail(e, "the field %s is not static, and there is no object", field->name->text);
    return read_variable(e, holder, field->offset, field->type, field);
}

static bool find_local(Evaluation *e, const char *name, Term *term) {
    Local *locals = locals_of(e->thread, e->walk);
    ptrdiff_t index = arrlen(locals) - 1;
    while (index >= 0 && strcmp(locals[index].name, name) != 0) index--;
    if (index >= 0)
        *term = locals[index].is_readable ? term_of(e, locals[index].type, locals[index].value)
                                          : evaluation_fail(e, "%s has been optimised away", name);
    locals_free(locals);
    return index >= 0;
}

static Object *outer_instance(const Vm *vm, const Object *inner, const Class *cls) {
    for (uint32_t i = 0; inner && i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (text_after(field->name->text, "this$") && field->type == TYPE_REFERENCE && !field_is_static(field))
            return object_load_ref(vm, inner, field->offset);
    }
    return NULL;
}

// In the frame's class, and then in those around it. An inner class has copies of the variables that it captured.
static bool find_field(Evaluation *e, const char *name, Term *term) {
    const Vm *vm = e->d->vm;
    Object *object = walk_receiver(e->thread, e->walk);
    OWNED_TEXT captured = text_format("val$%s", name);
    for (const Class *cls = e->walk.method ? e->walk.method->owner : NULL; cls; cls = class_around(vm, cls)) {
        const Field *field = field_named(vm, cls, captured);
        if (!field) field = field_named(vm, cls, name);
        if (!object_is_instance(vm, object, cls)) object = NULL;
        if (field) {
            *term = read_field(e, object, field);
            return true;
        }
        object = outer_instance(vm, object, cls);
    }
    return false;
}

static Term class_or_unknown(Evaluation *e, const char *name) {
    Class *cls = class_named(e->d->vm, e->walk.method ? e->walk.method->owner : NULL, name);
    return (Term){.kind = cls ? TERM_CLASS : TERM_UNKNOWN, .text = name, .cls = cls};
}

Term term_of_name(Evaluation *e, const char *name) {
    Term term = {0};
    return !is_live(e) || find_local(e, name, &term) || find_field(e, name, &term) ? term : class_or_unknown(e, name);
}

Term term_member(Evaluation *e, Term holder, const char *name) {
    if (!is_live(e)) return holder;
    const Vm *vm = e->d->vm;
    Object *object = term_object(e, holder);
    const Class *cls = object ? object_class(vm, object) : holder.cls;
    if (holder.kind == TERM_CLASS && strcmp(name, "class") == 0)
        return term_of(e, TYPE_REFERENCE, value_ref(holder.cls->mirror));
    if (object && class_is_array(cls) && strcmp(name, "length") == 0)
        return term_of(e, TYPE_INT, value_int(array_length(vm, object)));
    const Field *field = cls ? field_named(vm, cls, name) : NULL;
    if (field) return read_field(e, object, field);
    if (holder.kind >= TERM_CLASS)
        return class_or_unknown(e, evaluation_keep(e, text_format("%s.%s", holder.text, name)));
    if (!object)
        return evaluation_fail(e, "cannot read %s of %s", name,
                               holder.type == TYPE_REFERENCE && !holder.text ? "null" : "that value");
    return evaluation_fail(e, "%s has no field %s", evaluation_keep(e, class_type_name(cls)), name);
}

Term term_element(Evaluation *e, Term array, Term index) {
    array = term_value(e, array);
    index = term_unboxed(e, index);
    if (!is_live(e)) return array;
    const Vm *vm = e->d->vm;
    Object *object = term_object(e, array);
    const Class *cls = object ? object_class(vm, object) : NULL;
    if (!cls || !class_is_array(cls)) return evaluation_fail(e, "that is no array");
    if (basic_type_on_stack(index.type) != TYPE_INT || index.type == TYPE_BOOLEAN)
        return evaluation_fail(e, "an index must be an int");
    if ((uint32_t)index.value.i >= (uint32_t)array_length(vm, object))
        return evaluation_fail(e, "index %" PRId32 " is out of bounds for length %" PRId32, index.value.i,
                               array_length(vm, object));
    const uint64_t offset = array_class_base(vm, cls) + ((uint64_t)index.value.i << cls->element_shift);
    return read_variable(e, object, offset, cls->element_type, NULL);
}
