// The Code attribute and its debugging tables (JVMS 4.7.3, 4.7.12 to 4.7.14).
#include "support/containers.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/parser.h"

enum { HANDLER_SIZE = 8, LINE_ENTRY_SIZE = 4, VARIABLE_ENTRY_SIZE = 10 };

static bool parse_handlers(Parser *p, MethodInfo *method) {
    uint32_t count = read_u2(&p->in);
    method->handlers = (Attribute){p->in.at, count * HANDLER_SIZE};
    for (uint32_t i = 0; i < count; i++) {
        uint16_t start = read_u2(&p->in);
        uint16_t end = read_u2(&p->in);
        uint16_t target = read_u2(&p->in), catch_type;
        if (start >= end || end > method->code_length) return parser_refuse(p, "Illegal exception table range");
        if (target >= method->code_length) return parser_refuse(p, "Illegal exception table handler");
        if (!parser_read_optional_index(p, CONSTANT_CLASS, "catch type", &catch_type)) return false;
    }
    return true;
}

static bool check_lines(Parser *p, const MethodInfo *method) {
    for (uint16_t count = read_u2(&p->in); count > 0; count--) {
        const uint8_t *entry = read_bytes(&p->in, LINE_ENTRY_SIZE);
        if (!entry || load_u2(entry) >= method->code_length) return parser_refuse(p, "Invalid pc in LineNumberTable");
    }
    return true;
}

typedef struct {
    const Symbol *name;
    uint16_t start, length;
    uint32_t slot;
} VariableKey;

typedef struct {
    VariableKey key;
    bool value; // whether a LocalVariableTypeTable has named it
} VariableSet;

static bool read_variable(Parser *p, const MethodInfo *method, bool is_generic, VariableKey *key) {
    const char *table = is_generic ? "LocalVariableTypeTable" : "LocalVariableTable";
    const Symbol *descriptor;
    key->start = read_u2(&p->in);
    key->length = read_u2(&p->in);
    if (!parser_read_symbol(p, table, &key->name) || !parser_read_symbol(p, table, &descriptor)) return false;
    if (key->start >= method->code_length) return parser_refuse(p, "Invalid pc %u in %s", key->start, table);
    if ((uint32_t)key->start + key->length > method->code_length)
        return parser_refuse(p, "Invalid length %u in %s", key->length, table);
    if (!(is_generic ? check_field_name(p, key->name) : check_field_spelling(p, key->name, descriptor))) return false;
    key->slot = read_u2(&p->in);
    uint32_t slots = is_generic ? 1 : basic_type_slots(descriptor_type(descriptor->text));
    return key->slot + slots <= method->max_locals || parser_refuse(p, "Invalid index %u in %s", key->slot, table);
}

typedef struct {
    VariableSet *declared;
    VariableKey *generic; // growable array
} Variables;

static bool check_variables(Parser *p, const MethodInfo *method, bool is_generic, Variables *variables) {
    for (uint16_t count = read_u2(&p->in); count > 0; count--) {
        VariableKey key;
        if (!read_variable(p, method, is_generic, &key)) return false;
        if (is_generic) {
            arrput(variables->generic, key);
            continue;
        }
        ptrdiff_t before = hmlen(variables->declared);
        hmput(variables->declared, key, false);
        if (hmlen(variables->declared) == before && p->file->major_version >= JAVA_5)
            return parser_refuse(p, "Duplicated LocalVariableTable attribute entry '%s'", key.name->text);
    }
    return true;
}

static bool check_generic_variables(Parser *p, Variables *variables) {
    for (ptrdiff_t i = 0; i < arrlen(variables->generic) && variables->declared; i++) {
        VariableKey key = variables->generic[i];
        VariableSet *entry = hmgetp_null(variables->declared, key);
        if (!entry) return parser_refuse(p, "LVTT entry for '%s' does not match any LVT entry", key.name->text);
        if (entry->value)
            return parser_refuse(p, "Duplicated LocalVariableTypeTable attribute entry '%s'", key.name->text);
        entry->value = true;
    }
    return true;
}

static bool parse_code_attributes(Parser *p, MethodInfo *method) {
    const uint8_t *start = p->in.at;
    Variables variables = {0};
    AttributeCursor cursor = attributes_begin(p, IN_CODE);
    for (bool ok = true; ok && attributes_next(p, &cursor);) {
        if (cursor.kind == ATTRIBUTE_StackMapTable)
            method->stack_map = cursor.body;
        else if (p->options->trusted)
            continue;
        else if (cursor.kind == ATTRIBUTE_LineNumberTable)
            ok = check_lines(p, method);
        else
            ok = check_variables(p, method, cursor.kind == ATTRIBUTE_LocalVariableTypeTable, &variables);
    }
    method->code_attributes = (Attribute){start, (uint32_t)(p->in.at - start)};
    bool ok = cursor.finished && check_generic_variables(p, &variables);
    hmfree(variables.declared);
    arrfree(variables.generic);
    return ok;
}

bool parse_code(Parser *p, MethodInfo *method) {
    method->max_stack = read_u2(&p->in);
    method->max_locals = read_u2(&p->in);
    method->code_length = read_u4(&p->in);
    if (method->code_length == 0 || method->code_length > UINT16_MAX)
        return parser_refuse(p, "Invalid method Code length %u", method->code_length);
    method->code = read_bytes(&p->in, method->code_length);
    return parse_handlers(p, method) && parse_code_attributes(p, method);
}

// Moves `attributes` past the next one with this name, and returns its entries.
static bool next_table(const ClassFile *file, ByteReader *attributes, const char *name, ByteReader *entries) {
    while (reader_remaining(attributes) > 0) {
        const Symbol *found = file->constants[read_u2(attributes)].utf8;
        uint32_t length = read_u4(attributes);
        *entries = reader_over(read_bytes(attributes, length), length);
        if (!symbol_is(found, name)) continue;
        read_u2(entries);
        return true;
    }
    return false;
}

static ByteReader code_attributes(const MethodInfo *method) {
    ByteReader attributes = reader_over(method->code_attributes.bytes, method->code_attributes.length);
    read_u2(&attributes);
    return attributes;
}

int32_t method_info_line(const ClassFile *file, const MethodInfo *method, uint32_t bci) {
    int32_t line = -1;
    uint32_t nearest = 0;
    ByteReader attributes = code_attributes(method), entries;
    while (next_table(file, &attributes, "LineNumberTable", &entries)) {
        for (const uint8_t *entry; (entry = read_bytes(&entries, LINE_ENTRY_SIZE));) {
            uint32_t start = load_u2(entry);
            if (start == bci) return load_u2(entry + 2);
            if (start > bci || start < nearest) continue;
            nearest = start;
            line = load_u2(entry + 2);
        }
    }
    return line;
}

LineStart *method_info_lines(const ClassFile *file, const MethodInfo *method) {
    LineStart *starts = NULL;
    ByteReader attributes = code_attributes(method), entries;
    while (next_table(file, &attributes, "LineNumberTable", &entries)) {
        for (const uint8_t *entry; (entry = read_bytes(&entries, LINE_ENTRY_SIZE));)
            arrput(starts, ((LineStart){load_u2(entry), load_u2(entry + 2)}));
    }
    return starts;
}

static LocalVariable *read_variables(const ClassFile *file, const MethodInfo *method, const char *table) {
    LocalVariable *variables = NULL;
    ByteReader attributes = code_attributes(method), entries;
    while (next_table(file, &attributes, table, &entries)) {
        for (const uint8_t *entry; (entry = read_bytes(&entries, VARIABLE_ENTRY_SIZE));)
            arrput(variables,
                   ((LocalVariable){file->constants[load_u2(entry + 4)].utf8, file->constants[load_u2(entry + 6)].utf8,
                                    NULL, load_u2(entry), load_u2(entry + 2), load_u2(entry + 8)}));
    }
    return variables;
}

LocalVariable *method_info_variables(const ClassFile *file, const MethodInfo *method) {
    LocalVariable *variables = read_variables(file, method, "LocalVariableTable");
    LocalVariable *generic = read_variables(file, method, "LocalVariableTypeTable");
    for (LocalVariable *v = variables; v < arrend(variables); v++) {
        for (const LocalVariable *g = generic; g < arrend(generic); g++)
            if (g->slot == v->slot && g->start == v->start) v->signature = g->descriptor;
    }
    arrfree(generic);
    return variables;
}

const Symbol *method_info_local_name(const ClassFile *file, const MethodInfo *method, uint32_t slot, uint32_t bci) {
    ByteReader attributes = code_attributes(method), entries;
    while (next_table(file, &attributes, "LocalVariableTable", &entries)) {
        for (const uint8_t *entry; (entry = read_bytes(&entries, VARIABLE_ENTRY_SIZE));) {
            uint32_t start = load_u2(entry), end = start + load_u2(entry + 2);
            if (load_u2(entry + 8) == slot && bci >= start && bci <= end)
                return file->constants[load_u2(entry + 4)].utf8;
        }
    }
    return NULL;
}
