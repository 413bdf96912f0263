// Fields, methods and record components (JVMS 4.5, 4.6, 4.7.30).
#include "support/containers.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/parser.h"

typedef struct {
    const Symbol *name, *descriptor;
} MemberKey;

typedef struct {
    MemberKey key;
} MemberSet;

static bool check_unique(Parser *p, MemberSet **seen, const char *kind, MemberKey key) {
    if (p->options->trusted) return true;
    ptrdiff_t before = hmlen(*seen);
    hmputs(*seen, (MemberSet){key});
    return hmlen(*seen) > before || parser_refuse(p, "Duplicate %s name \"%s\" with signature \"%s\"", kind,
                                                  key.name->text, key.descriptor->text);
}

static ConstantTag constant_tag_for(const Symbol *descriptor) {
    switch (descriptor_type(descriptor->text)) {
    case TYPE_LONG: return CONSTANT_LONG;
    case TYPE_FLOAT: return CONSTANT_FLOAT;
    case TYPE_DOUBLE: return CONSTANT_DOUBLE;
    case TYPE_REFERENCE: return CONSTANT_STRING;
    default: return CONSTANT_INTEGER;
    }
}

static bool parse_constant_value(Parser *p, FieldInfo *field) {
    if (!(field->access & ACC_STATIC)) return true;
    if (field->constant_value) return parser_refuse(p, "Duplicate ConstantValue attribute");
    ConstantTag tag = constant_tag_for(field->descriptor);
    if (tag == CONSTANT_STRING && !symbol_is(field->descriptor, "Ljava/lang/String;"))
        return parser_refuse(p, "Bad string initial value");
    field->constant_value = read_u2(&p->in);
    return constant_tag(p->file, field->constant_value) == tag || parser_refuse(p, "Inconsistent constant value type");
}

// What follows the access flags of a field is also the layout of a record component.
static bool parse_variable(Parser *p, FieldInfo *field, AttributePlace place) {
    if (!parser_read_symbol(p, "field name", &field->name) ||
        !parser_read_symbol(p, "field signature", &field->descriptor) ||
        !check_field_spelling(p, field->name, field->descriptor))
        return false;
    AttributeCursor cursor = attributes_begin(p, place);
    for (bool ok = true; ok && attributes_next(p, &cursor);) {
        switch (cursor.kind) {
        case ATTRIBUTE_ConstantValue: ok = parse_constant_value(p, field); break;
        case ATTRIBUTE_Signature: ok = parser_read_symbol(p, "Signature attribute", &field->signature); break;
        case ATTRIBUTE_Synthetic: field->access |= ACC_SYNTHETIC; break;
        case ATTRIBUTE_RuntimeVisibleAnnotations: field->annotations = cursor.body; break;
        case ATTRIBUTE_RuntimeVisibleTypeAnnotations: field->type_annotations = cursor.body; break;
        default: break;
        }
    }
    field->marks = parse_marks(p, field->annotations, &field->contended_group);
    return cursor.finished;
}

bool parse_fields(Parser *p) {
    ClassFile *file = p->file;
    file->field_count = read_u2(&p->in);
    file->fields = parser_allocate(p, file->field_count, sizeof(FieldInfo));
    MemberSet *seen = NULL;
    bool ok = true;
    for (FieldInfo *field = file->fields; ok && field < file->fields + file->field_count; field++) {
        field->access = read_u2(&p->in);
        ok = check_field_access(p, &field->access) && parse_variable(p, field, IN_FIELD) &&
             check_unique(p, &seen, "field", (MemberKey){field->name, field->descriptor});
    }
    hmfree(seen);
    return ok;
}

bool parse_record_components(Parser *p) {
    ClassFile *file = p->file;
    file->is_record = true;
    file->component_count = read_u2(&p->in);
    file->components = parser_allocate(p, file->component_count, sizeof(FieldInfo));
    for (uint16_t i = 0; i < file->component_count; i++)
        if (!parse_variable(p, &file->components[i], IN_COMPONENT)) return false;
    return true;
}

static bool parse_method_attribute(Parser *p, MethodInfo *method, const AttributeCursor *cursor) {
    switch (cursor->kind) {
    case ATTRIBUTE_Code: return parse_code(p, method);
    case ATTRIBUTE_Exceptions: return parser_read_classes(p, "exception name", &method->exceptions);
    case ATTRIBUTE_Signature: return parser_read_symbol(p, "Signature attribute", &method->signature);
    case ATTRIBUTE_MethodParameters: // reflection checks the entries
        method->parameters = cursor->body;
        read_bytes(&p->in, (size_t)read_u1(&p->in) * 4);
        break;
    case ATTRIBUTE_Synthetic: method->access |= ACC_SYNTHETIC; break;
    case ATTRIBUTE_AnnotationDefault: method->annotation_default = cursor->body; break;
    case ATTRIBUTE_RuntimeVisibleAnnotations: method->annotations = cursor->body; break;
    case ATTRIBUTE_RuntimeVisibleParameterAnnotations: method->parameter_annotations = cursor->body; break;
    case ATTRIBUTE_RuntimeVisibleTypeAnnotations: method->type_annotations = cursor->body; break;
    default: break;
    }
    return true;
}

static bool check_method_shape(Parser *p, const MethodInfo *method) {
    bool has_no_code = method->access & (ACC_NATIVE | ACC_ABSTRACT);
    if (has_no_code && method->code) return parser_refuse(p, "Code attribute in native or abstract methods");
    if (!has_no_code && !method->code)
        return parser_refuse(p, "Absent Code attribute in method that is not native or abstract");
    if (p->options->trusted) return true;
    uint32_t slots = descriptor_parameter_slots(method->descriptor->text) + !(method->access & ACC_STATIC);
    if (slots > MAX_PARAMETER_SLOTS) return parser_refuse(p, "Too many arguments in method signature");
    return has_no_code || slots <= method->max_locals || parser_refuse(p, "Arguments can't fit into locals");
}

static bool parse_method(Parser *p, MethodInfo *method) {
    method->access = read_u2(&p->in);
    if (!parser_read_symbol(p, "method name", &method->name) ||
        !parser_read_symbol(p, "method signature", &method->descriptor) ||
        !check_method_spelling(p, method->name, method->descriptor) ||
        !check_method_access(p, method->name, &method->access))
        return false;
    AttributeCursor cursor = attributes_begin(p, IN_METHOD);
    while (attributes_next(p, &cursor))
        if (!parse_method_attribute(p, method, &cursor)) return false;
    method->marks = parse_marks(p, method->annotations, NULL);
    return cursor.finished && check_method_shape(p, method);
}

bool parse_methods(Parser *p) {
    ClassFile *file = p->file;
    file->method_count = read_u2(&p->in);
    file->methods = parser_allocate(p, file->method_count, sizeof(MethodInfo));
    MemberSet *seen = NULL;
    bool ok = true;
    for (MethodInfo *method = file->methods; ok && method < file->methods + file->method_count; method++)
        ok = parse_method(p, method) && check_unique(p, &seen, "method", (MemberKey){method->name, method->descriptor});
    hmfree(seen);
    return ok;
}
