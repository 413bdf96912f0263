#include "vm/debugger/engine/variables.h"

#include "vm/threads/virtual/frames.h"

bool variable_read(const Thread *t, StackWalk walk, uint32_t slot, BasicType type, Value *value) {
    const Code *code = walk.frame->code;
    if (walk.scope != 0 || type == TYPE_VOID || (uint64_t)slot + basic_type_slots(type) > code->local_slots)
        return false;
    const bool is_reference = code->maps[frame_point(walk.frame)->map + slot / 64] >> slot % 64 & 1;
    if (is_reference != (type == TYPE_REFERENCE)) return false;
    const Value *place = &walk.frame->slots[slot];
    *value = is_reference && t->is_virtual && !t->carrier ? value_ref(frames_frozen_reference(t, place)) : *place;
    return true;
}

bool method_breaks_at(const Method *method, int32_t line, uint32_t bci) {
    LineStart *starts = method_info_lines(method_file(method), method->info);
    uint32_t first = UINT32_MAX;
    bool starts_here = false;
    for (ptrdiff_t i = 0; i < arrlen(starts); i++) {
        if (starts[i].line != line) continue;
        starts_here |= starts[i].bci == bci;
        if (starts[i].bci < first) first = starts[i].bci;
    }
    arrfree(starts);
    return starts_here && method->info->code[bci] == method->info->code[first];
}

bool class_name_fits(const char *name, const char *text, size_t length) {
    const size_t whole = strlen(name);
    if (length == 0 || length > whole) return false;
    const char *tail = name + whole - length;
    for (size_t i = 0; i < length; i++)
        if (tail[i] != text[i] && !(text[i] == '.' && (tail[i] == '/' || tail[i] == '$'))) return false;
    return tail == name || tail[-1] == '/' || tail[-1] == '$';
}

const Field *field_named(const Vm *vm, const Class *cls, const char *name) {
    const Symbol *symbol = symbol_find(vm->symbols, name, strlen(name));
    if (!cls || !symbol) return NULL;
    for (const Class *holder = cls; holder; holder = holder->super) {
        for (uint32_t i = 0; i < holder->field_count; i++)
            if (holder->fields[i].name == symbol && holder->fields[i].info) return &holder->fields[i];
    }
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        const Field *constant = class_declared_field(cls->interface_tables[i].interface, symbol, NULL);
        if (constant) return constant;
    }
    return NULL;
}

Value field_value(const Vm *vm, const Object *object, const char *name) {
    const Field *field = object ? field_named(vm, object_class(vm, object), name) : NULL;
    return field && !field_is_static(field) ? object_load(vm, object, field->offset, field->type) : value_none();
}
