#include "vm/tracking/paths.h"

#include "vm/model/clock.h"
#include "vm/model/frame.h"
#include "vm/model/graph.h"

enum { STEPS_AT_EACH_END = 8 };

typedef struct {
    const Class *cls;
    const Field *field; // NULL for an element, or a reference that no field holds
} Step;

static bool holds(const Vm *vm, const Object *holder, const Field *field, bool is_static, const Object *target) {
    return field->type == TYPE_REFERENCE && field_is_static(field) == is_static &&
           object_load_ref(vm, holder, field->offset) == target;
}

static const Field *declared_holder(const Vm *vm, const Class *cls, const Object *holder, bool is_static,
                                    const Object *target) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        if (holds(vm, holder, &cls->fields[i], is_static, target)) return &cls->fields[i];
    }
    return NULL;
}

static const Field *static_holder(const Vm *vm, const Object *holder, const Object *target) {
    const Class *cls = object_class(vm, holder)->is_mirror_class ? mirror_class(vm, holder) : NULL;
    return cls ? declared_holder(vm, cls, holder, true, target) : NULL;
}

static Step step_between(const Vm *vm, const Object *holder, const Object *target) {
    Step step = {object_class(vm, holder), NULL};
    for (const Class *cls = step.cls; cls && !step.field; cls = cls->super) {
        step.field = declared_holder(vm, cls, holder, false, target);
    }
    return step;
}

static char *member_text(const char *prefix, const Class *cls, const Symbol *member) {
    char *name = class_type_name(cls);
    char *text = text_format("%s%s%s%s", prefix, name, member ? "." : "", member ? member->text : "");
    free(name);
    return text;
}

// The outermost frame that holds it is the one that keeps it longest.
static const Method *holding_method(const Thread *t, const Object *object) {
    const Method *method = NULL;
    const Frame *callee = NULL;
    for (Frame *frame = t->stack.frame; frame; callee = frame, frame = frame->caller) {
        RootSearch finder = root_search_for(object);
        frame_visit_references(frame, callee, &finder.visitor);
        if (finder.found) method = frame->code->method;
    }
    return method;
}

static char *root_text(Vm *vm, const Object *object) {
    const Class *mirrored = object_class(vm, object)->is_mirror_class ? mirror_class(vm, object) : NULL;
    if (mirrored) return member_text("class ", mirrored, NULL);
    Thread *const *threads = vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        if (threads[i]->object == object) return text_copy("a running thread");
        const Method *method = holding_method(threads[i], object);
        if (method) return member_text("local in ", method->owner, method->name);
    }
    return text_copy("the VM");
}

// A list or a tree comes back to a step that it has just taken.
static bool is_recent(const Step *steps, Step step) {
    for (ptrdiff_t i = arrlen(steps) - 1; i >= 0 && i >= arrlen(steps) - 2; i--) {
        if (step.field && steps[i].cls == step.cls && steps[i].field == step.field) return true;
    }
    return false;
}

static char *append_step(char *path, char *step) {
    if (!path) return step;
    char *longer = text_format("%s -> %s", path, step);
    free(path);
    free(step);
    return longer;
}

static char *path_text(const Vm *vm, const Object *const *chain, size_t length) {
    Step *steps = NULL;
    for (size_t i = length - 1; i > 0; i--) {
        Step step = step_between(vm, chain[i], chain[i - 1]);
        if (!is_recent(steps, step)) arrput(steps, step);
    }
    arrput(steps, ((Step){object_class(vm, chain[0]), NULL}));
    char *path = NULL;
    for (size_t i = 0, count = arrlenu(steps); i < count; i++) {
        if (i < STEPS_AT_EACH_END || i + STEPS_AT_EACH_END >= count) {
            path = append_step(path, member_text("", steps[i].cls, steps[i].field ? steps[i].field->name : NULL));
        } else if (i == STEPS_AT_EACH_END) {
            path = append_step(path, text_copy("..."));
        }
    }
    arrfree(steps);
    return path;
}

PathText path_describe(Vm *vm, const Object *const *chain, size_t length) {
    // The path starts at the last static field on the way, however its class is held.
    for (size_t i = 1; i < length; i++) {
        const Field *field = static_holder(vm, chain[i], chain[i - 1]);
        if (field) return (PathText){member_text("static ", field->owner, field->name), path_text(vm, chain, i)};
    }
    return (PathText){root_text(vm, chain[length - 1]), path_text(vm, chain, length)};
}
