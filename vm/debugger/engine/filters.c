// Whether a request applies to a method, a bytecode or an event.
#include "support/text.h"
#include "vm/classfile/bytecode.h"
#include "vm/debugger/engine/debugger.h"
#include "vm/debugger/engine/variables.h"
#include "vm/tracking/tracking.h"

static bool pattern_matches(const char *pattern, const char *text) {
    const size_t length = strlen(pattern);
    if (pattern[0] == '*') return text_ends_with(text, pattern + 1);
    return strncmp(text, pattern, length > 0 && pattern[length - 1] == '*' ? length - 1 : length + 1) == 0;
}

static bool class_matches(const Class *cls, const char *pattern) {
    OWNED_TEXT name = class_type_name(cls);
    return pattern_matches(pattern, name);
}

static bool is_subtype_of_id(const Vm *vm, const Class *cls, uint64_t id) {
    return id < vm->class_count && vm->classes[id] && class_is_subtype(cls, vm->classes[id]);
}

static bool is_or_extends(const Class *cls, const char *text) {
    while (cls && !class_name_fits(cls->name->text, text, strlen(text))) cls = cls->super;
    return cls != NULL;
}

static bool is_named(const Method *method, const char *text) {
    const char *dot = strrchr(text, '.');
    return dot && symbol_is(method->name, dot + 1) &&
           class_name_fits(method->owner->name->text, text, (size_t)(dot - text));
}

// The user may give more of the path than the package, or less.
static bool is_in_file(const Class *cls, const char *text) {
    const Symbol *file = cls->file ? cls->file->source_file : NULL;
    if (!file || !text_ends_with(text, file->text)) return false;
    const char *package = cls->package->name->text;
    OWNED_TEXT path = text_format("%s%s/%s", *package ? "/" : "", package, file->text);
    OWNED_TEXT given = text_format("/%s", text);
    return text_ends_with(path, given) || text_ends_with(given, path);
}

// `method` may be NULL, and so may `cls`.
static bool passes_static(const Filter *filter, const Vm *vm, const Class *cls, const Method *method) {
    if (!cls) return filter->kind == FILTER_CLASS_EXCLUDE;
    switch (filter->kind) {
    case FILTER_SUBTYPE: return is_subtype_of_id(vm, cls, filter->id);
    case FILTER_CLASS_MATCH: return class_matches(cls, filter->text);
    case FILTER_CLASS_EXCLUDE: return !class_matches(cls, filter->text);
    case FILTER_SOURCE_MATCH:
        return cls->file && cls->file->source_file && pattern_matches(filter->text, cls->file->source_file->text);
    case FILTER_METHOD: return method && (uint64_t)method_id(method) == filter->id;
    case FILTER_METHOD_NAME: return method && !(method->access & ACC_BRIDGE) && is_named(method, filter->text);
    case FILTER_FILE: return is_in_file(cls, filter->text);
    default: return method && method_is_programs(method);
    }
}

bool request_admits(const Request *request, const Vm *vm, const Method *method) {
    for (const Filter *filter = request->filters; filter < arrend(request->filters); filter++)
        if (filter->kind < FIRST_DYNAMIC_FILTER && !passes_static(filter, vm, method->owner, method)) return false;
    return true;
}

static bool is_field_access(Opcode opcode) { return opcode >= OP_getstatic && opcode <= OP_putfield; }

static bool passes_at_bytecode(const Filter *filter, const Method *method, uint32_t bci) {
    const uint8_t *code = &method->info->code[bci];
    switch (filter->kind) {
    case FILTER_BCI: return bci == filter->id;
    case FILTER_LINE:
        return method_line(method, bci) == (int64_t)filter->id && method_breaks_at(method, (int32_t)filter->id, bci);
    case FILTER_OPCODE: return *code == filter->id;
    case FILTER_FIELD:
        return is_field_access(*code) &&
               symbol_is(constant_member_name(method_file(method), load_u2(code + 1)), filter->text);
    default: return filter->kind != FILTER_NEVER;
    }
}

static bool can_trigger(Trigger trigger, const Method *method, uint32_t bci) {
    const Opcode opcode = method->info->code[bci];
    switch (trigger) {
    case ON_ENTRY: return bci == 0;
    case ON_READ: return opcode == OP_getfield || opcode == OP_getstatic;
    case ON_WRITE:
        return opcode == OP_putfield || opcode == OP_putstatic || (opcode >= OP_iastore && opcode <= OP_sastore);
    case ON_EXIT: return opcode >= OP_ireturn && opcode <= OP_return;
    default: return trigger == ON_LOCATION || trigger == ON_LINE;
    }
}

bool request_concerns(const Request *request, const Method *method, uint32_t bci) {
    if (!can_trigger(request->trigger, method, bci)) return false;
    for (const Filter *filter = request->filters; filter < arrend(request->filters); filter++)
        if (!passes_at_bytecode(filter, method, bci)) return false;
    return true;
}

static bool has_id(const Vm *vm, const Object *object, uint64_t id) {
    return object && tracker_object_id(vm, object) == id;
}

static bool is_field_of(const Event *event, const char *text) {
    const Vm *vm = event->thread->vm;
    const ClassFile *file = method_file(event->top.method);
    const Symbol *named = constant_text(file, file->constants[event->pool_index].first);
    if (class_name_fits(named->text, text, strlen(text))) return true;
    if (!event->field || !event->object) return false;
    const Class *cls = field_is_static(event->field) ? event->field->owner : object_class(vm, event->object);
    while (cls != event->field->owner && !class_name_fits(cls->name->text, text, strlen(text))) cls = cls->super;
    return class_name_fits(cls->name->text, text, strlen(text));
}

static bool passes(Filter *filter, Debugger *d) {
    const Event *event = &d->event;
    const Vm *vm = d->vm;
    const bool is_access = event->field != NULL, is_throw = event_has(event, ON_THROW);
    switch (filter->kind) {
    case FILTER_BCI:
    case FILTER_LINE:
    case FILTER_OPCODE:
        return event->top.method && event->top.method->info->code &&
               passes_at_bytecode(filter, event->top.method, event->top.bci);
    case FILTER_THREAD: return event->thread->id == filter->id;
    case FILTER_THREAD_OBJECT: return has_id(vm, event->thread->object, filter->id);
    case FILTER_PLATFORM: return !event->thread->is_virtual;
    case FILTER_DEPTH: return event->position.depth <= filter->id;
    case FILTER_RECEIVER: return has_id(vm, walk_receiver(event->thread, event->top), filter->id);
    case FILTER_OBJECT: return has_id(vm, event->object, filter->id);
    case FILTER_OFFSET: return event->offset == filter->id;
    case FILTER_FIELD:
        return event->pool_index && passes_at_bytecode(filter, event->top.method, event->top.bci) &&
               (!filter->id || (is_access && event->object && event->field->owner->id == filter->id));
    case FILTER_FIELD_CLASS: return event->pool_index && is_field_of(event, filter->text);
    case FILTER_EXCEPTION: return is_throw && is_subtype_of_id(vm, object_class(vm, event->object), filter->id);
    case FILTER_EXCEPTION_NAME: return is_throw && is_or_extends(object_class(vm, event->object), filter->text);
    case FILTER_CAUGHT: return is_throw && (event_catcher(event).method != NULL) == filter->id;
    case FILTER_NEVER: return false;
    case FILTER_COUNT:
        if (--filter->id > 0) return false;
        filter->kind = FILTER_NEVER;
        d->watching.is_stale = true;
        return true;
    case FILTER_CONDITION: return d->face->holds(d->face, d, filter->text);
    default: return passes_static(filter, vm, event->cls, event->top.method);
    }
}

bool request_matches(Request *request, Debugger *d) {
    const Event *event = &d->event;
    if (!event_has(event, request->trigger)) return false;
    if (request->trigger == ON_STEP &&
        (event->thread->id != request->step.thread_id ||
         !step_ends(&request->step, event, watching_admits_step(d, request, event->top.method))))
        return false;
    for (Filter *filter = request->filters; filter < arrend(request->filters); filter++)
        if (!passes(filter, d)) return false;
    return true;
}
