// The formats are those of JVMS 4.7.16 to 4.7.22. The parser has not checked them: reflection reports a malformed one.
#include "vm/instrument/annotations.h"

#include "support/containers.h"
#include "vm/classfile/reader.h"

enum { DEEPEST_VALUE = 256 };

typedef struct {
    uint64_t tag, bits;
} ConstantKey;

typedef struct {
    Class *cls;
    ClassFile *file;
    struct {
        ConstantKey key;
        uint16_t value;
    } * numbers;    // hash map
    uint32_t count; // of the constants that reflection sees
    uint8_t *bytes; // the copy that `in` is reading
    const uint8_t *start;
    ByteReader in;
} Renumbering;

// Annotations name only texts and numbers. Any other entry has the key 0.
static ConstantKey key_of(const ClassFile *file, uint16_t index) {
    const ConstantTag tag = constant_tag(file, index);
    if (tag == CONSTANT_UNUSED || tag > CONSTANT_DOUBLE) return (ConstantKey){0};
    return (ConstantKey){tag,
                         tag == CONSTANT_UTF8 ? (uintptr_t)file->constants[index].utf8 : file->constants[index].bits};
}

static void enter(Renumbering *r, PoolEntry entry) {
    const ConstantKey key = key_of(entry.file, entry.index);
    if (hmgeti(r->numbers, key) < 0) hmput(r->numbers, key, (uint16_t)r->count);
    r->count++;
}

static void renumber_index(Renumbering *r) {
    const uint8_t *place = read_bytes(&r->in, sizeof(uint16_t));
    if (!place) return;
    const PoolEntry entry = {r->file, load_u2(place)};
    const ConstantKey key = key_of(entry.file, entry.index);
    if (hmgeti(r->numbers, key) < 0) {
        arrput(r->cls->added_constants, entry);
        enter(r, entry);
    }
    const uint16_t number = hmget(r->numbers, key);
    r->bytes[place - r->start] = (uint8_t)(number >> 8);
    r->bytes[place - r->start + 1] = (uint8_t)number;
}

static void renumber_annotation(Renumbering *r, uint32_t depth);

static void renumber_value(Renumbering *r, uint32_t depth) {
    const uint8_t kind = read_u1(&r->in);
    if (depth == DEEPEST_VALUE) {
        read_bytes(&r->in, SIZE_MAX);
    } else if (kind == '@') {
        renumber_annotation(r, depth + 1);
    } else if (kind == '[') {
        for (uint16_t left = read_u2(&r->in); left > 0 && !r->in.overrun; left--) renumber_value(r, depth + 1);
    } else {
        renumber_index(r);
        if (kind == 'e') renumber_index(r);
    }
}

static void renumber_annotation(Renumbering *r, uint32_t depth) {
    renumber_index(r);
    for (uint16_t left = read_u2(&r->in); left > 0 && !r->in.overrun; left--) {
        renumber_index(r);
        renumber_value(r, depth);
    }
}

static void renumber_default(Renumbering *r) { renumber_value(r, 0); }

static void renumber_list(Renumbering *r) {
    for (uint16_t left = read_u2(&r->in); left > 0 && !r->in.overrun; left--) renumber_annotation(r, 0);
}

static void renumber_parameters(Renumbering *r) {
    for (uint8_t left = read_u1(&r->in); left > 0; left--) renumber_list(r);
}

// Of the targets that occur outside a Code attribute.
static size_t target_size(uint8_t target) {
    switch (target) {
    case 0x13 ... 0x15: return 0; // a field, a result or a receiver
    case 0x00:                    // type parameters
    case 0x01:
    case 0x16: return 1; // a formal parameter
    default: return 2;
    }
}

static void renumber_typed(Renumbering *r) {
    for (uint16_t left = read_u2(&r->in); left > 0 && !r->in.overrun; left--) {
        read_bytes(&r->in, target_size(read_u1(&r->in)));
        read_bytes(&r->in, 2 * (size_t)read_u1(&r->in)); // the path to the type
        renumber_annotation(r, 0);
    }
}

// The file's own bytes stay as they are, for a retransformation to start from.
static void renumber(Renumbering *r, Attribute *attribute, void (*format)(Renumbering *r)) {
    if (attribute->length == 0) return;
    r->start = attribute->bytes;
    r->in = reader_over(attribute->bytes, attribute->length);
    attribute->bytes = r->bytes = memory_copy(attribute->bytes, attribute->length);
    arrput(r->file->blocks, r->bytes);
    format(r);
}

static void renumber_fields(Renumbering *r, FieldInfo *fields, uint16_t count) {
    for (uint16_t i = 0; i < count; i++) {
        renumber(r, &fields[i].annotations, renumber_list);
        renumber(r, &fields[i].type_annotations, renumber_typed);
    }
}

bool annotations_renumber(Class *cls, ClassFile *file) {
    Renumbering r = {.cls = cls, .file = file};
    const ClassFile *first = cls->editions[0]->file;
    for (uint16_t i = 0; i < first->constant_count; i++) enter(&r, (PoolEntry){first, i});
    for (ptrdiff_t i = 0; i < arrlen(cls->added_constants); i++) enter(&r, cls->added_constants[i]);
    renumber(&r, &file->annotations, renumber_list);
    renumber(&r, &file->type_annotations, renumber_typed);
    renumber_fields(&r, file->fields, file->field_count);
    renumber_fields(&r, file->components, file->component_count);
    for (MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        renumber(&r, &method->annotations, renumber_list);
        renumber(&r, &method->type_annotations, renumber_typed);
        renumber(&r, &method->parameter_annotations, renumber_parameters);
        renumber(&r, &method->annotation_default, renumber_default);
    }
    hmfree(r.numbers);
    return r.count <= UINT16_MAX;
}
