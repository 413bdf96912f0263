// The commands about classes and their methods.
#include "vm/debugger/jdwp/server.h"
#include "vm/model/nesting.h"

enum { IS_VERIFIED = 1, IS_PREPARED = 2, IS_INITIALIZED = 4, IS_ERRONEOUS = 8 };
#define SYNTHETIC_BITS UINT32_C(0xf0000000)

char *class_signature(const Class *cls) {
    if (cls->kind == KIND_PRIMITIVE)
        return text_format("%c", cls->type == TYPE_VOID ? 'V' : basic_type_letter(cls->type));
    char *signature = text_format(class_is_array(cls) ? "%s" : "L%s;", cls->name->text);
    char *suffix = strstr(signature, "+0x"); // of a hidden class
    if (suffix) *suffix = '.';
    return signature;
}

int32_t class_status(const Class *cls) {
    if (!cls->file || cls->state < STATE_LINKED) return 0;
    return IS_VERIFIED | IS_PREPARED | (cls->state == STATE_INITIALIZED ? IS_INITIALIZED : 0) |
           (cls->state == STATE_ERRONEOUS ? IS_ERRONEOUS : 0);
}

bool class_is_listed(const Class *cls) {
    return cls && cls->kind != KIND_PRIMITIVE && cls->state >= (class_is_array(cls) ? STATE_LOADED : STATE_LINKED);
}

// Defines a handler whose body has `cls`.
#define CLASS_COMMAND(name)                      \
    static void name(Call *c, const Class *cls); \
    void jdwp_##name(Call *c) {                  \
        const Class *cls = take_class(c);        \
        if (cls) name(c, cls);                   \
    }                                            \
    static void name(Call *c, const Class *cls)

CLASS_COMMAND(type_signature) {
    OWNED_TEXT signature = class_signature(cls);
    put_string(&c->out, signature);
}

CLASS_COMMAND(type_generic_signature) {
    type_signature(c, cls);
    put_symbol(c, cls->file ? cls->file->signature : NULL);
}

CLASS_COMMAND(type_loader) { put_object(c, cls->loader ? cls->loader->object : NULL); }
CLASS_COMMAND(type_modifiers) { put_int(&c->out, class_modifiers(cls) | (cls->file ? cls->access & ACC_SUPER : 0)); }
CLASS_COMMAND(type_status) { put_int(&c->out, class_status(cls)); }
CLASS_COMMAND(type_mirror) { put_object(c, cls->mirror); }
CLASS_COMMAND(type_module) { put_object(c, class_module(c->vm, cls)->object); }
CLASS_COMMAND(type_superclass) { put_class(c, class_is_interface(cls) ? NULL : cls->super); }

CLASS_COMMAND(type_interfaces) {
    const ptrdiff_t count = cls->file ? arrlen(cls->interfaces) : 0;
    put_int(&c->out, count);
    for (ptrdiff_t i = 0; i < count; i++) put_class(c, cls->interfaces[i]);
}

CLASS_COMMAND(type_nested) {
    const size_t count = put_count(&c->out), length = cls->name->length;
    for (uint32_t id = 1; id < c->vm->class_count; id++) {
        const Class *inner = c->vm->classes[id];
        if (!class_is_listed(inner) || inner->loader != cls->loader || inner->is_hidden ||
            strncmp(inner->name->text, cls->name->text, length) != 0 ||
            strrchr(inner->name->text, '$') != inner->name->text + length)
            continue;
        count_one(&c->out, count);
        put_tagged_class(c, inner);
    }
}

static bool is_present(Call *c, bool exists) {
    if (!exists) call_fail(c, JDWP_ABSENT_INFORMATION);
    return exists;
}

CLASS_COMMAND(type_source_file) {
    if (is_present(c, cls->file && cls->file->source_file)) put_symbol(c, cls->file->source_file);
}

CLASS_COMMAND(type_debug_extension) {
    if (is_present(c, cls->file && cls->file->debug_extension.bytes))
        put_bytes(&c->out, cls->file->debug_extension.bytes, cls->file->debug_extension.length);
}

CLASS_COMMAND(type_version) {
    if (!is_present(c, cls->file)) return;
    put_int(&c->out, cls->file->major_version);
    put_int(&c->out, cls->file->minor_version);
}

CLASS_COMMAND(type_constant_pool) {
    if (!is_present(c, cls->file)) return;
    put_int(&c->out, cls->file->constant_count);
    put_bytes(&c->out, cls->file->pool.bytes, cls->file->pool.length);
}

static void put_member(Call *c, const Symbol *name, const Symbol *descriptor, const Symbol *signature,
                       bool with_generic, uint32_t access) {
    put_symbol(c, name);
    put_symbol(c, descriptor);
    if (with_generic) put_symbol(c, signature);
    put_int(&c->out, access | (access & ACC_SYNTHETIC ? SYNTHETIC_BITS : 0));
}

static void list_fields(Call *c, const Class *cls, bool with_generic) {
    const size_t count = put_count(&c->out);
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (!field->info) continue;
        count_one(&c->out, count);
        put_field(c, field);
        put_member(c, field->name, field->descriptor, field->info->signature, with_generic, field->access);
    }
}

static void list_methods(Call *c, const Class *cls, bool with_generic) {
    put_int(&c->out, cls->method_count);
    for (uint32_t i = 0; i < cls->method_count; i++) {
        const Method *method = &cls->methods[i];
        put_long(&c->out, (uint64_t)method_id(method));
        put_member(c, method->name, method->descriptor, method->info->signature, with_generic, method->access);
    }
}

CLASS_COMMAND(type_fields) { list_fields(c, cls, false); }
CLASS_COMMAND(type_generic_fields) { list_fields(c, cls, true); }
CLASS_COMMAND(type_methods) { list_methods(c, cls, false); }
CLASS_COMMAND(type_generic_methods) { list_methods(c, cls, true); }

// ---- Methods

static const Method *take_code(Call *c) {
    const Method *method = take_class(c) ? take_method(c) : NULL;
    return method && method_is_native(method) ? call_fail(c, JDWP_NATIVE_METHOD) : method;
}

void jdwp_method_lines(Call *c) {
    const Method *method = take_code(c);
    if (!method) return;
    LineStart *starts = method_info_lines(method_file(method), method->info);
    put_long(&c->out, method->info->code ? 0 : UINT64_MAX);
    put_long(&c->out, (uint64_t)method->info->code_length - 1);
    put_int(&c->out, arrlen(starts));
    for (ptrdiff_t i = 0; i < arrlen(starts); i++) {
        put_long(&c->out, starts[i].bci);
        put_int(&c->out, starts[i].line);
    }
    arrfree(starts);
}

static void list_variables(Call *c, bool with_generic) {
    const Method *method = take_code(c);
    if (!method) return;
    LocalVariable *variables = method_info_variables(method_file(method), method->info);
    if (!is_present(c, variables)) return;
    put_int(&c->out, method->argument_slots);
    put_int(&c->out, arrlen(variables));
    for (const LocalVariable *v = variables; v < arrend(variables); v++) {
        put_long(&c->out, v->start);
        put_symbol(c, v->name);
        put_symbol(c, v->descriptor);
        if (with_generic) put_symbol(c, v->signature);
        put_int(&c->out, v->length);
        put_int(&c->out, v->slot);
    }
    arrfree(variables);
}

void jdwp_method_variables(Call *c) { list_variables(c, false); }
void jdwp_method_generic_variables(Call *c) { list_variables(c, true); }

void jdwp_method_bytecodes(Call *c) {
    const Method *method = take_class(c) ? take_method(c) : NULL;
    if (method) put_bytes(&c->out, method->info->code, method->info->code_length);
}

void jdwp_method_is_obsolete(Call *c) {
    if (take_class(c)) put_byte(&c->out, read_u8(&c->in) == 0);
}
