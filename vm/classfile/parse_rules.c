// Legal names, descriptors and modifiers (JVMS 4.1, 4.2, 4.5, 4.6).
#include <string.h>

#include "vm/classfile/descriptor.h"
#include "vm/classfile/parser.h"

enum {
    VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED,
    CLASS_FLAGS =
        ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT | ACC_SYNTHETIC | ACC_ANNOTATION | ACC_ENUM,
    FIELD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_VOLATILE | ACC_TRANSIENT | ACC_SYNTHETIC | ACC_ENUM,
    METHOD_FLAGS = VISIBILITY | ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_BRIDGE | ACC_VARARGS | ACC_NATIVE |
                   ACC_ABSTRACT | ACC_STRICT | ACC_SYNTHETIC,
};

static bool is_name_without(const Symbol *name, const char *forbidden) {
    return name->length > 0 && strcspn(name->text, forbidden) == name->length;
}

bool refuse_signature(Parser *p, const char *kind, const Symbol *name, const Symbol *descriptor) {
    return parser_report(p, "%s \"%s\" in class %s has illegal signature \"%s\"", kind, name->text,
                         parser_class_name(p), descriptor->text);
}

bool check_field_name(Parser *p, const Symbol *name) {
    return is_name_without(name, ".;[/") ||
           parser_report(p, "Illegal field name \"%s\" in class %s", name->text, parser_class_name(p));
}

bool check_field_spelling(Parser *p, const Symbol *name, const Symbol *descriptor) {
    if (p->options->trusted) return true;
    if (!check_field_name(p, name)) return false;
    return descriptor_is_valid_field(descriptor->text, descriptor->length) ||
           refuse_signature(p, "Field", name, descriptor);
}

bool check_method_spelling(Parser *p, const Symbol *name, const Symbol *descriptor) {
    if (p->options->trusted) return true;
    bool is_class_initializer = symbol_is(name, "<clinit>");
    bool is_initializer = is_class_initializer || symbol_is(name, "<init>");
    if (!is_initializer && !is_name_without(name, ".;[/<>"))
        return parser_report(p, "Illegal method name \"%s\" in class %s", name->text, parser_class_name(p));
    bool legal = descriptor_is_valid_method(descriptor->text, descriptor->length) &&
                 (!is_initializer || *descriptor_return(descriptor->text) == 'V') &&
                 (!is_class_initializer || p->file->major_version < JAVA_7 || symbol_is(descriptor, "()V"));
    return legal || refuse_signature(p, "Method", name, descriptor);
}

// The given flags if the file is at least that new, since older versions gave them no meaning or let them pass.
static uint32_t since(const Parser *p, ClassVersion version, uint32_t flags) {
    return p->file->major_version >= version ? flags : 0;
}

static bool has_one_visibility_at_most(uint32_t access) { return __builtin_popcount(access & VISIBILITY) <= 1; }

bool check_class_access(Parser *p, uint16_t *access) {
    uint32_t flags = *access & (CLASS_FLAGS | ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC);
    if ((flags & ACC_INTERFACE) && p->file->major_version < JAVA_6) flags |= ACC_ABSTRACT;
    *access = (uint16_t)flags;
    bool legal = flags & ACC_INTERFACE ? (flags & ACC_ABSTRACT) && !(flags & since(p, JAVA_5, ACC_SUPER | ACC_ENUM))
                                       : !(flags & since(p, JAVA_5, ACC_ANNOTATION));
    if ((flags & ACC_ABSTRACT) && (flags & ACC_FINAL)) legal = false;
    return legal || parser_report(p, "Illegal class modifiers in class %s: 0x%X", parser_class_name(p), flags);
}

bool check_field_access(Parser *p, uint16_t *access) {
    uint32_t flags = *access &= FIELD_FLAGS;
    bool legal = has_one_visibility_at_most(flags) && !((flags & ACC_FINAL) && (flags & ACC_VOLATILE));
    if (p->file->access & ACC_INTERFACE) {
        uint32_t required = ACC_PUBLIC | ACC_STATIC | ACC_FINAL;
        legal = legal && (flags & required) == required && !(flags & (ACC_TRANSIENT | since(p, JAVA_5, ACC_ENUM)));
    }
    return legal || parser_report(p, "Illegal field modifiers in class %s: 0x%X", parser_class_name(p), flags);
}

static uint32_t flags_that_abstract_forbids(const Parser *p) {
    uint32_t strict = p->file->major_version < JAVA_17 ? ACC_STRICT : 0;
    return ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC | since(p, JAVA_5, ACC_SYNCHRONIZED | strict);
}

static bool is_legal_in_interface(const Parser *p, uint32_t flags) {
    if (p->file->major_version < JAVA_8) {
        uint32_t forbidden = ACC_STATIC | ACC_FINAL | ACC_NATIVE |
                             since(p, JAVA_5, ACC_PRIVATE | ACC_PROTECTED | ACC_SYNCHRONIZED | ACC_STRICT);
        return (flags & ACC_PUBLIC) && (flags & ACC_ABSTRACT) && !(flags & forbidden);
    }
    uint32_t visibility = flags & VISIBILITY;
    return (visibility == ACC_PUBLIC || visibility == ACC_PRIVATE) &&
           !(flags & (ACC_FINAL | ACC_NATIVE | ACC_SYNCHRONIZED)) &&
           !((flags & ACC_ABSTRACT) && (flags & flags_that_abstract_forbids(p)));
}

static bool is_legal_in_class(const Parser *p, uint32_t flags, bool is_constructor) {
    if (!has_one_visibility_at_most(flags)) return false;
    if (is_constructor)
        return !(flags & (ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                          since(p, JAVA_5, ACC_BRIDGE)));
    return !((flags & ACC_ABSTRACT) && (flags & flags_that_abstract_forbids(p)));
}

bool check_method_access(Parser *p, const Symbol *name, uint16_t *access) {
    uint32_t flags = *access &= METHOD_FLAGS;
    if (symbol_is(name, "<clinit>")) {
        *access = ACC_STATIC;
        return (flags & ACC_STATIC) || p->file->major_version < JAVA_7 ||
               parser_refuse(p, "Method <clinit> is not static");
    }
    bool is_constructor = symbol_is(name, "<init>"), in_interface = p->file->access & ACC_INTERFACE;
    if (is_constructor && in_interface) return parser_refuse(p, "Interface cannot have a method named <init>");
    bool legal = in_interface ? is_legal_in_interface(p, flags) : is_legal_in_class(p, flags, is_constructor);
    return legal || parser_report(p, "Method %s in class %s has illegal modifiers: 0x%X", name->text,
                                  parser_class_name(p), flags);
}
