// Finds the annotations that the VM acts on. Reflection parses the rest, and reports any that are malformed.
#include "support/fatal.h"
#include "vm/classfile/parser.h"

static const struct {
    const char *descriptor;
    VmMark mark;
} known_marks[] = {
    {"Ljdk/internal/vm/annotation/Hidden;", MARK_HIDDEN},
    {"Ljdk/internal/reflect/CallerSensitive;", MARK_CALLER_SENSITIVE},
    {"Ljava/lang/invoke/LambdaForm$Compiled;", MARK_LAMBDA_FORM},
    {"Ljdk/internal/vm/annotation/Contended;", MARK_CONTENDED},
};

enum { MAX_NESTING = 64 };

// Skips a count and that many element values, each after its name if `named`.
static void skip_values(ByteReader *in, bool named, int depth) {
    if (depth > MAX_NESTING) read_bytes(in, SIZE_MAX);
    for (uint16_t count = read_u2(in); count > 0 && !in->overrun; count--) {
        if (named) read_u2(in);
        uint8_t tag = read_u1(in);
        if (tag != '[') read_bytes(in, tag == 'e' ? 4 : 2);
        if (tag == '[' || tag == '@') skip_values(in, tag == '@', depth + 1);
    }
}

static uint8_t mark_of(const ClassFile *file, uint16_t type) {
    if (constant_tag(file, type) != CONSTANT_UTF8) return 0;
    for (size_t i = 0; i < COUNT_OF(known_marks); i++)
        if (symbol_is(file->constants[type].utf8, known_marks[i].descriptor)) return (uint8_t)known_marks[i].mark;
    return 0;
}

// The pool index of an annotation's only element, if that is a string and not empty; otherwise 0.
static uint16_t only_string(const ClassFile *file, ByteReader elements) {
    if (read_u2(&elements) != 1) return 0;
    read_u2(&elements);
    if (read_u1(&elements) != 's') return 0;
    uint16_t index = read_u2(&elements);
    return constant_tag(file, index) == CONSTANT_UTF8 && file->constants[index].utf8->length > 0 ? index : 0;
}

uint8_t parse_marks(const Parser *p, Attribute annotations, uint16_t *contended_group) {
    const uint8_t allowed = p->options->privileged ? UINT8_MAX : p->options->may_be_contended ? MARK_CONTENDED : 0;
    if (!annotations.bytes || !allowed) return 0;
    uint8_t marks = 0;
    ByteReader in = reader_over(annotations.bytes, annotations.length);
    for (uint16_t count = read_u2(&in); count > 0 && !in.overrun; count--) {
        uint8_t mark = mark_of(p->file, read_u2(&in));
        if (mark == MARK_CONTENDED && contended_group) *contended_group = only_string(p->file, in);
        marks |= mark;
        skip_values(&in, true, 0);
    }
    return marks & allowed;
}
