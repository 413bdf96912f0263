// The attributes of the class itself (JVMS 4.7).
#include "support/containers.h"
#include "vm/classfile/parser.h"

static bool parse_inner_class(Parser *p, InnerClassInfo *info) {
    if (!parser_read_index(p, CONSTANT_CLASS, "inner class", &info->inner) ||
        !parser_read_optional_index(p, CONSTANT_CLASS, "outer class", &info->outer) ||
        !parser_read_optional_index(p, CONSTANT_UTF8, "inner class name", &info->name))
        return false;
    if (info->inner == info->outer) return parser_refuse(p, "Class is both outer and inner class");
    if (info->outer && constant_text(p->file, info->outer)->text[0] == '[')
        return parser_refuse(p, "Outer class is an array class in InnerClasses attribute");
    info->access = read_u2(&p->in);
    return check_class_access(p, &info->access);
}

static bool parse_inner_classes(Parser *p) {
    ClassFile *file = p->file;
    file->inner_class_count = read_u2(&p->in);
    file->inner_classes = parser_allocate(p, file->inner_class_count, sizeof(InnerClassInfo));
    for (uint16_t i = 0; i < file->inner_class_count; i++)
        if (!parse_inner_class(p, &file->inner_classes[i])) return false;
    if (p->options->trusted || file->major_version < JAVA_5) return true;
    struct {
        InnerClassInfo key;
    } *distinct = NULL, entry;
    for (uint16_t i = 0; i < file->inner_class_count; i++) {
        entry.key = file->inner_classes[i];
        hmputs(distinct, entry);
    }
    bool ok = hmlen(distinct) == file->inner_class_count;
    hmfree(distinct);
    return ok || parser_refuse(p, "Duplicate entry in InnerClasses attribute");
}

static bool is_loadable(ConstantTag tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

static bool parse_bootstraps(Parser *p, uint32_t length) {
    ClassFile *file = p->file;
    file->bootstrap_count = read_u2(&p->in);
    file->bootstraps = parser_allocate(p, file->bootstrap_count, sizeof(BootstrapMethod));
    uint32_t room = length / 2;
    uint16_t *arguments = parser_allocate(p, room, sizeof *arguments);
    for (BootstrapMethod *method = file->bootstraps; method < file->bootstraps + file->bootstrap_count; method++) {
        if (!parser_read_index(p, CONSTANT_METHOD_HANDLE, "bootstrap method", &method->method_handle)) return false;
        uint16_t count = read_u2(&p->in);
        if (count > room) return parser_refuse(p, "Wrong BootstrapMethods attribute length %u", length);
        room -= count;
        method->arguments = (IndexList){arguments, count, true};
        for (; count > 0; count--, arguments++) {
            *arguments = read_u2(&p->in);
            if (!is_loadable(constant_tag(file, *arguments)))
                return parser_refuse(p, "Invalid constant pool index %u for bootstrap argument", *arguments);
        }
    }
    return true;
}

static bool check_bootstrap_uses(Parser *p) {
    const ClassFile *file = p->file;
    for (uint16_t i = 1; i < file->constant_count; i++) {
        if (file->tags[i] != CONSTANT_DYNAMIC && file->tags[i] != CONSTANT_INVOKE_DYNAMIC) continue;
        if (file->constants[i].first >= file->bootstrap_count)
            return parser_refuse(p, file->bootstraps ? "Bad bootstrap method index"
                                                     : "Missing BootstrapMethods attribute");
    }
    return true;
}

static bool parse_class_attribute(Parser *p, const AttributeCursor *cursor) {
    ClassFile *file = p->file;
    switch (cursor->kind) {
    case ATTRIBUTE_SourceFile: return parser_read_symbol(p, "SourceFile attribute", &file->source_file);
    case ATTRIBUTE_Signature: return parser_read_symbol(p, "Signature attribute", &file->signature);
    case ATTRIBUTE_InnerClasses: return parse_inner_classes(p);
    case ATTRIBUTE_BootstrapMethods: return parse_bootstraps(p, cursor->body.length);
    case ATTRIBUTE_Record: return parse_record_components(p);
    case ATTRIBUTE_NestHost: return parser_read_index(p, CONSTANT_CLASS, "nest host", &file->nest_host);
    case ATTRIBUTE_NestMembers: return parser_read_classes(p, "nest member", &file->nest_members);
    case ATTRIBUTE_PermittedSubclasses:
        if (file->access & ACC_FINAL) return parser_refuse(p, "PermittedSubclasses attribute in final class");
        return parser_read_classes(p, "permitted subclass", &file->permitted_subclasses);
    case ATTRIBUTE_EnclosingMethod:
        return parser_read_index(p, CONSTANT_CLASS, "enclosing class", &file->enclosing_class) &&
               parser_read_optional_index(p, CONSTANT_NAME_AND_TYPE, "enclosing method", &file->enclosing_method);
    case ATTRIBUTE_SourceDebugExtension: file->debug_extension = cursor->body; break;
    case ATTRIBUTE_Synthetic: file->access |= ACC_SYNTHETIC; break;
    case ATTRIBUTE_RuntimeVisibleAnnotations: file->annotations = cursor->body; break;
    case ATTRIBUTE_RuntimeVisibleTypeAnnotations: file->type_annotations = cursor->body; break;
    default: break;
    }
    return true;
}

bool parse_class_attributes(Parser *p) {
    ClassFile *file = p->file;
    AttributeCursor cursor = attributes_begin(p, IN_CLASS);
    while (attributes_next(p, &cursor))
        if (!parse_class_attribute(p, &cursor)) return false;
    if (!cursor.finished) return false;
    if (file->nest_host && file->nest_members.present)
        return parser_refuse(p, "Conflicting NestHost and NestMembers attributes");
    file->marks = parse_marks(p, file->annotations, NULL);
    return check_bootstrap_uses(p);
}
