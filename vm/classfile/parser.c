#include "vm/classfile/parser.h"

#include <string.h>

#include "support/containers.h"

const char *parser_class_name(const Parser *p) {
    return p->file->name ? p->file->name->text : p->options->expected ? p->options->expected : "<Unknown>";
}

static void report(Parser *p, bool names_file, const char *format, va_list args) {
    char *cause = text_format_list(format, args);
    p->fault->error_class = "java/lang/ClassFormatError";
    if (p->in.overrun)
        error_set(&p->fault->error, "Truncated class file");
    else
        error_set(&p->fault->error, names_file ? "%s in class file %s" : "%s", cause, parser_class_name(p));
    free(cause);
}

bool parser_report(Parser *p, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(p, false, format, args);
    va_end(args);
    return false;
}

bool parser_refuse(Parser *p, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(p, true, format, args);
    va_end(args);
    return false;
}

void *parser_allocate(Parser *p, size_t count, size_t size) {
    void *block = memory_zeroed(count, size);
    arrput(p->file->blocks, block);
    return block;
}

bool parser_read_optional_index(Parser *p, ConstantTag tag, const char *what, uint16_t *index) {
    *index = read_u2(&p->in);
    return *index == 0 || constant_tag(p->file, *index) == tag ||
           parser_refuse(p, "Invalid constant pool index %u for %s", *index, what);
}

bool parser_read_index(Parser *p, ConstantTag tag, const char *what, uint16_t *index) {
    return parser_read_optional_index(p, tag, what, index) &&
           (*index != 0 || parser_refuse(p, "Invalid constant pool index 0 for %s", what));
}

bool parser_read_symbol(Parser *p, const char *what, const Symbol **symbol) {
    uint16_t index;
    if (!parser_read_index(p, CONSTANT_UTF8, what, &index)) return false;
    *symbol = p->file->constants[index].utf8;
    return true;
}

bool parser_read_classes(Parser *p, const char *what, IndexList *list) {
    uint16_t count = read_u2(&p->in);
    uint16_t *items = count ? parser_allocate(p, count, sizeof *items) : NULL;
    *list = (IndexList){items, count, true};
    for (uint16_t i = 0; i < count; i++)
        if (!parser_read_index(p, CONSTANT_CLASS, what, &items[i])) return false;
    return true;
}

#define AS_RULE(name, places, since, repeats) {#name, sizeof #name - 1, places, since, repeats},
static const struct {
    const char *name;
    uint8_t name_length, places, since;
    bool repeats;
} attribute_rules[] = {ATTRIBUTE_LIST(AS_RULE)};

static AttributeKind attribute_kind(const Parser *p, const Symbol *name, AttributePlace place) {
    for (AttributeKind kind = 0; kind < ATTRIBUTE_UNKNOWN; kind++) {
        if (attribute_rules[kind].name_length != name->length || strcmp(attribute_rules[kind].name, name->text) != 0)
            continue;
        bool applies = (attribute_rules[kind].places & place) && p->file->major_version >= attribute_rules[kind].since;
        return applies ? kind : ATTRIBUTE_UNKNOWN;
    }
    return ATTRIBUTE_UNKNOWN;
}

AttributeCursor attributes_begin(Parser *p, AttributePlace place) {
    return (AttributeCursor){.place = place, .remaining = read_u2(&p->in)};
}

static bool leave_attribute(Parser *p, const AttributeCursor *cursor) {
    const uint8_t *end = cursor->body.bytes + cursor->body.length;
    bool must_be_empty = cursor->kind == ATTRIBUTE_Deprecated || cursor->kind == ATTRIBUTE_Synthetic;
    if (p->in.at == cursor->body.bytes && !must_be_empty) p->in.at = end;
    return (p->in.at == end && !p->in.overrun) ||
           parser_refuse(p, "Wrong %s attribute length %u", attribute_rules[cursor->kind].name, cursor->body.length);
}

bool attributes_next(Parser *p, AttributeCursor *cursor) {
    if (cursor->body.bytes && !leave_attribute(p, cursor)) return false;
    while (cursor->remaining > 0) {
        cursor->remaining--;
        const Symbol *name;
        if (!parser_read_symbol(p, "attribute name", &name)) return false;
        uint32_t length = read_u4(&p->in);
        const uint8_t *bytes = read_bytes(&p->in, length);
        if (p->in.overrun) break;
        AttributeKind kind = attribute_kind(p, name, cursor->place);
        if (kind == ATTRIBUTE_UNKNOWN) continue;
        if ((cursor->seen & 1U << kind) && !attribute_rules[kind].repeats)
            return parser_refuse(p, "Multiple '%s' attributes", name->text);
        cursor->seen |= 1U << kind;
        cursor->kind = kind;
        cursor->body = (Attribute){bytes, length};
        p->in.at = bytes;
        return true;
    }
    cursor->finished = !p->in.overrun || parser_refuse(p, "Truncated attribute");
    return false;
}
