// Choosing a method for its arguments, and calling it.
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/terminal/evaluation.h"
#include "vm/model/string.h"
#include "vm/runtime/boxes.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/strings.h"

typedef enum { FITS_NOT, FITS_BOXED, FITS_LOOSELY, FITS_WIDENED, FITS_EXACTLY } Fit;

static bool has_descriptor(const Class *cls, const char *text) {
    const size_t length = (size_t)(descriptor_skip(text) - text), wrapping = *text == 'L';
    return cls->name->length == length - 2 * wrapping &&
           memcmp(cls->name->text, text + wrapping, cls->name->length) == 0;
}

// By name, since the parameter's class need not be loaded.
static Fit class_fit(const Class *cls, const char *text) {
    if (has_descriptor(cls, text)) return FITS_EXACTLY;
    if (class_is_array(cls) && *text == '[')
        return cls->element_type == TYPE_REFERENCE && descriptor_type(text + 1) == TYPE_REFERENCE &&
                       class_fit(cls->component, text + 1)
                   ? FITS_WIDENED
                   : FITS_NOT;
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++)
        if (has_descriptor(cls->interface_tables[i].interface, text)) return FITS_WIDENED;
    for (const Class *super = cls->super; super; super = super->super)
        if (has_descriptor(super, text)) return super->super ? FITS_WIDENED : FITS_LOOSELY;
    return FITS_NOT;
}

static Fit primitive_fit(BasicType given, BasicType wanted) {
    static const int8_t widths[TYPE_LIMIT] = {[TYPE_BYTE] = 1, [TYPE_SHORT] = 2, [TYPE_CHAR] = 2,  [TYPE_INT] = 3,
                                              [TYPE_LONG] = 4, [TYPE_FLOAT] = 5, [TYPE_DOUBLE] = 6};
    if (given == wanted) return FITS_EXACTLY;
    if (!widths[given] || widths[given] >= widths[wanted] || wanted == TYPE_CHAR) return FITS_NOT;
    return wanted == TYPE_FLOAT || wanted == TYPE_DOUBLE ? FITS_LOOSELY : FITS_WIDENED;
}

// In the copy. It may collect.
static Term as_object(Evaluation *e, Term term) {
    Thread *t = e->d->event.thread;
    if (term.kind == TERM_TEXT) return term_of(e, TYPE_REFERENCE, value_ref(string_new(t, term.text)));
    if (term.type == TYPE_REFERENCE) return term;
    return term_of(e, TYPE_REFERENCE, value_ref(box_new(t, term.type, term.value)));
}

static Fit argument_fit(Evaluation *e, Term argument, Parameter parameter) {
    if (parameter.type != TYPE_REFERENCE) {
        const Fit fit = primitive_fit(term_unboxed(e, argument).type, parameter.type);
        return fit && argument.type == TYPE_REFERENCE ? FITS_BOXED : fit;
    }
    const Object *object = term_object(e, as_object(e, argument));
    if (!object) return argument.type == TYPE_REFERENCE ? FITS_WIDENED : FITS_NOT;
    const Fit fit = class_fit(object_class(e->d->vm, object), parameter.text);
    return fit && argument.type != TYPE_REFERENCE ? FITS_BOXED : fit;
}

typedef struct {
    const char *name;
    const Term *arguments;
    bool has_receiver;
    Method *best;
    int32_t score;
} Choice;

static void consider_class(Evaluation *e, const Class *cls, Choice *choice) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        Method *method = &cls->methods[i];
        if (!symbol_is(method->name, choice->name) || method->polymorphic ||
            descriptor_parameter_count(method->descriptor->text) != arrlenu(choice->arguments) ||
            (!choice->has_receiver && !method_is_static(method)))
            continue;
        int32_t score = 1;
        FOR_EACH_PARAMETER(p, method->descriptor->text, 0) {
            const Fit fit = argument_fit(e, choice->arguments[p.index], p);
            score = fit && score ? score + (int32_t)fit : 0;
        }
        if (score <= choice->score) continue;
        choice->best = method;
        choice->score = score;
    }
}

static Method *choose(Evaluation *e, const Class *cls, Choice choice) {
    for (const Class *holder = cls; holder; holder = holder->super) consider_class(e, holder, &choice);
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++)
        consider_class(e, cls->interface_tables[i].interface, &choice);
    return choice.best;
}

static Term thrown(Evaluation *e, const char *name) {
    const Vm *vm = e->d->vm;
    const Object *exception = exception_take(e->d->event.thread);
    const Object *message = JDK_REF(vm, exception, Throwable_detailMessage);
    OWNED_TEXT cls = class_java_name(object_class(vm, exception));
    OWNED_TEXT text = message ? string_to_utf8(vm, message) : text_copy("");
    return evaluation_fail(e, "%s throws %s%s%s", name, cls, message ? ": " : "", text);
}

static Argument pass_term(Evaluation *e, Term term, BasicType type) {
    if (type == TYPE_REFERENCE) return pass_ref(handle_new(e->d->event.thread, term_object(e, as_object(e, term))));
    return (Argument){.value = term_convert(e, term, type).value, .type = basic_type_on_stack(type)};
}

static Term invoke(Evaluation *e, Method *method, Term receiver, const Term *arguments) {
    Thread *t = e->d->event.thread;
    HANDLE_SCOPE(t);
    const bool is_static = method_is_static(method);
    Argument *passed = NEW_ARRAY(Argument, arrlen(arguments) + 1);
    if (!is_static) passed[0] = pass_term(e, receiver, TYPE_REFERENCE);
    FOR_EACH_PARAMETER(p, method->descriptor->text, 0)
        passed[!is_static + p.index] = pass_term(e, arguments[p.index], p.type);
    Value result = value_none();
    if (!thread_has_exception(t) && (!is_static || class_initialize(t, method->owner)))
        result = is_static ? call_method(t, method, passed) : call_virtual(t, method, passed);
    free(passed);
    return thread_has_exception(t) ? thrown(e, method->name->text) : term_of(e, method->return_type, result);
}

// Conditions often make these calls, and a copy for each hit would be slow.
static bool call_on_string(Evaluation *e, Term receiver, const char *name, const Term *arguments, Term *result) {
    const char *text = term_string(e, receiver);
    const char *other = text && arrlen(arguments) == 1 ? term_string(e, arguments[0]) : NULL;
    const char *const names[] = {"equals", "startsWith", "endsWith", "contains"};
    if (!other) return false;
    const bool answers[] = {strcmp(text, other) == 0, text_after(text, other), text_ends_with(text, other),
                            strstr(text, other)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *result = term_of(e, TYPE_BOOLEAN, value_bool(answers[i]));
        if (strcmp(name, names[i]) == 0) return true;
    }
    return false;
}

static Term call_unqualified(Evaluation *e, const char *name, const Term *arguments) {
    const Term self = term_of(e, TYPE_REFERENCE, value_ref(walk_receiver(e->thread, e->walk)));
    bool has_receiver = self.value.bits != 0;
    for (const Class *cls = e->walk.method ? e->walk.method->owner : NULL; cls; cls = class_around(e->d->vm, cls)) {
        Method *method = choose(e, cls, (Choice){.name = name, .arguments = arguments, .has_receiver = has_receiver});
        if (method) return invoke(e, method, self, arguments);
        has_receiver = false;
    }
    return evaluation_fail(e, "there is no method %s for those arguments here", name);
}

Term term_call(Evaluation *e, const Term *receiver, const char *name, const Term *arguments) {
    Term result = receiver && receiver->kind != TERM_CLASS ? term_value(e, *receiver) : (Term){0};
    if (!is_live(e) || (receiver && call_on_string(e, *receiver, name, arguments, &result))) return result;
    if (!debugger_is_copy(e->d)) {
        e->needs_copy = true;
        return evaluation_fail(e, "a call needs a copy");
    }
    if (!receiver) return call_unqualified(e, name, arguments);
    const Term self = receiver->kind == TERM_CLASS ? *receiver : as_object(e, *receiver);
    const Object *object = term_object(e, self);
    const Class *cls = object ? object_class(e->d->vm, object) : self.cls;
    if (!cls) return evaluation_fail(e, "cannot call %s on null", name);
    Method *method = choose(e, cls, (Choice){.name = name, .arguments = arguments, .has_receiver = object != NULL});
    if (method) return invoke(e, method, self, arguments);
    return evaluation_fail(e, "%s has no method %s for those arguments", evaluation_keep(e, class_type_name(cls)),
                           name);
}
