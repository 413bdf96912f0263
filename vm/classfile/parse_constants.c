// The constant pool (JVMS 4.4).
#include "vm/classfile/descriptor.h"
#include "vm/classfile/parser.h"
#include "vm/classfile/utf8.h"

enum { CONSTANT_MODULE = 19, CONSTANT_PACKAGE = 20 };

static bool is_modified_utf8(const uint8_t *bytes, size_t length, bool allow_overlong) {
    for (const uint8_t *end = bytes + length; bytes < end;) {
        const uint8_t *start = bytes;
        const uint32_t code = utf8_decode(&bytes, end);
        const ptrdiff_t size = bytes - start, shortest = code >= 0x800 ? 3 : code >= 0x80 || code == 0 ? 2 : 1;
        if (code == UTF8_MALFORMED || size < shortest || size > (allow_overlong ? 3 : shortest)) return false;
    }
    return true;
}

static bool read_utf8(Parser *p, Constant *constant) {
    uint16_t length = read_u2(&p->in);
    const uint8_t *bytes = read_bytes(&p->in, length);
    if (!bytes || (!p->options->trusted && !is_modified_utf8(bytes, length, p->file->major_version < JAVA_1_4)))
        return parser_refuse(p, "Illegal UTF8 string in constant pool");
    constant->utf8 = symbol_intern(p->symbols, (const char *)bytes, length);
    return true;
}

static ClassVersion first_version_with(uint8_t tag) {
    return tag == CONSTANT_DYNAMIC ? JAVA_11 : tag >= CONSTANT_METHOD_HANDLE ? JAVA_7 : JAVA_1;
}

static bool read_constant(Parser *p, uint8_t tag, Constant *constant) {
    ByteReader *in = &p->in;
    switch (tag) {
    case CONSTANT_UTF8: return read_utf8(p, constant);
    case CONSTANT_INTEGER:
    case CONSTANT_FLOAT: constant->bits = read_u4(in); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits = (uint64_t)read_u4(in) << 32;
        constant->bits |= read_u4(in);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: constant->first = read_u2(in); break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
    case CONSTANT_METHOD_HANDLE:
        constant->first = tag == CONSTANT_METHOD_HANDLE ? read_u1(in) : read_u2(in);
        constant->second = read_u2(in);
        break;
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE:
        p->module_tag = tag; // refused after the access flags, which may give the better message
        read_u2(in);
        break;
    default: return parser_refuse(p, "Unknown constant tag %u", tag);
    }
    return p->file->major_version >= first_version_with(tag) ||
           parser_refuse(p, "Class file version does not support constant tag %u", tag);
}

static bool check_tag(Parser *p, uint16_t index, ConstantTag tag) {
    return constant_tag(p->file, index) == tag || parser_refuse(p, "Invalid constant pool index %u", index);
}

static bool check_handle_target(Parser *p, Constant handle) {
    bool may_be_interface = p->file->major_version >= JAVA_8;
    switch (handle.first) {
    case REF_GET_FIELD ... REF_PUT_STATIC: return check_tag(p, handle.second, CONSTANT_FIELDREF);
    case REF_INVOKE_STATIC:
    case REF_INVOKE_SPECIAL:
        return (may_be_interface && constant_tag(p->file, handle.second) == CONSTANT_INTERFACE_METHODREF) ||
               check_tag(p, handle.second, CONSTANT_METHODREF);
    case REF_INVOKE_VIRTUAL:
    case REF_NEW_INVOKE_SPECIAL: return check_tag(p, handle.second, CONSTANT_METHODREF);
    case REF_INVOKE_INTERFACE: return check_tag(p, handle.second, CONSTANT_INTERFACE_METHODREF);
    default: return parser_refuse(p, "Bad method handle kind %u", handle.first);
    }
}

static bool check_links(Parser *p, uint16_t index) {
    Constant constant = p->file->constants[index];
    switch (p->file->tags[index]) {
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: return check_tag(p, constant.first, CONSTANT_UTF8);
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        return check_tag(p, constant.first, CONSTANT_CLASS) && check_tag(p, constant.second, CONSTANT_NAME_AND_TYPE);
    case CONSTANT_NAME_AND_TYPE:
        return check_tag(p, constant.first, CONSTANT_UTF8) && check_tag(p, constant.second, CONSTANT_UTF8);
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: return check_tag(p, constant.second, CONSTANT_NAME_AND_TYPE);
    case CONSTANT_METHOD_HANDLE: return check_handle_target(p, constant);
    default: return true;
    }
}

static bool check_name_and_type(Parser *p, Constant pair) {
    const Symbol *name = p->file->constants[pair.first].utf8, *descriptor = p->file->constants[pair.second].utf8;
    return descriptor->text[0] == '(' ? check_method_spelling(p, name, descriptor)
                                      : check_field_spelling(p, name, descriptor);
}

static bool check_member_kind(Parser *p, uint16_t index, bool is_method) {
    const Symbol *name = constant_member_name(p->file, index), *descriptor = constant_member_descriptor(p->file, index);
    if ((descriptor->text[0] == '(') != is_method)
        return refuse_signature(p, is_method ? "Method" : "Field", name, descriptor);
    return p->file->tags[index] != CONSTANT_METHODREF || !symbol_is(name, "<clinit>") ||
           parser_refuse(p, "Bad method name at constant pool index %u", index);
}

static bool check_spelling(Parser *p, uint16_t index) {
    const ClassFile *file = p->file;
    Constant constant = file->constants[index];
    switch (file->tags[index]) {
    case CONSTANT_CLASS: {
        const Symbol *name = constant_text(file, index);
        return class_name_is_valid(name->text, name->length) ||
               parser_refuse(p, "Illegal class name \"%s\"", name->text);
    }
    case CONSTANT_METHOD_TYPE: {
        const Symbol *type = constant_text(file, index);
        return descriptor_is_valid_method(type->text, type->length) ||
               parser_refuse(p, "Method type has illegal signature \"%s\"", type->text);
    }
    case CONSTANT_NAME_AND_TYPE: return check_name_and_type(p, constant);
    case CONSTANT_FIELDREF:
    case CONSTANT_DYNAMIC: return check_member_kind(p, index, false);
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_INVOKE_DYNAMIC: return check_member_kind(p, index, true);
    case CONSTANT_METHOD_HANDLE:
        if (constant.first < REF_INVOKE_VIRTUAL || constant.first == REF_INVOKE_INTERFACE) return true;
        return symbol_is(constant_member_name(file, constant.second), "<init>") ==
                   (constant.first == REF_NEW_INVOKE_SPECIAL) ||
               parser_refuse(p, "Bad method name at constant pool index %u", constant.second);
    default: return true;
    }
}

bool parse_constants(Parser *p) {
    ClassFile *file = p->file;
    uint16_t count = read_u2(&p->in);
    if (count == 0) return parser_refuse(p, "Illegal constant pool size 0");
    file->constants = parser_allocate(p, count, sizeof(Constant) + 1);
    file->tags = (uint8_t *)(file->constants + count);
    file->constant_count = count;
    file->pool.bytes = p->in.at;
    for (uint16_t i = 1; i < count; i++) {
        uint8_t tag = read_u1(&p->in);
        if (!read_constant(p, tag, &file->constants[i])) return false;
        file->tags[i] = tag;
        if ((tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) && ++i == count)
            return parser_refuse(p, "Invalid constant pool entry %u", i - 1U);
    }
    file->pool.length = (uint32_t)(p->in.at - file->pool.bytes);
    for (uint16_t i = 1; i < count; i++)
        if (!check_links(p, i)) return false;
    for (uint16_t i = 1; i < count && !p->options->trusted; i++)
        if (!check_spelling(p, i)) return false;
    return true;
}
