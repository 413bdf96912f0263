// Field and method descriptors (JVMS 4.3). Except for the checks, every function expects a valid one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_ARRAY_DIMENSIONS = 255, MAX_PARAMETER_SLOTS = 255 };

// The values of the primitive types are those of newarray's operand.
typedef enum {
    TYPE_BOOLEAN = 4,
    TYPE_CHAR,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_BYTE,
    TYPE_SHORT,
    TYPE_INT,
    TYPE_LONG,
    TYPE_REFERENCE, // classes and arrays
    TYPE_VOID,
    TYPE_LIMIT,
} BasicType;

// The type of the field descriptor (or "V") that starts at `text`.
BasicType descriptor_type(const char *text);
// The first character after the field descriptor that starts at `text`.
const char *descriptor_skip(const char *text);
// The return type's text within a method descriptor.
const char *descriptor_return(const char *method_descriptor);
// Neither counts a receiver.
uint32_t descriptor_parameter_count(const char *method_descriptor);
uint32_t descriptor_parameter_slots(const char *method_descriptor);

bool descriptor_is_valid_field(const char *text, size_t length);
bool descriptor_is_valid_method(const char *text, size_t length);
// A name such as "a/B" or "[La/B;".
bool class_name_is_valid(const char *text, size_t length);

// As Class.getTypeName spells it ("int", "a.B[]"), for one field descriptor. The caller frees the result.
char *descriptor_type_name(const char *text);

const char *basic_type_name(BasicType type); // "int"
char basic_type_letter(BasicType type);      // 'I'
uint32_t basic_type_size(BasicType type);    // in bytes; primitives only

static inline uint32_t basic_type_slots(BasicType type) {
    return type == TYPE_VOID ? 0 : type == TYPE_LONG || type == TYPE_DOUBLE ? 2 : 1;
}

// What a value of the type is in a frame: TYPE_INT for all that is narrower.
static inline BasicType basic_type_on_stack(BasicType type) {
    return type == TYPE_BOOLEAN || type == TYPE_CHAR || type == TYPE_BYTE || type == TYPE_SHORT ? TYPE_INT : type;
}

typedef struct {
    const char *text; // its field descriptor, and all that follows it; ")" and the return type after the last
    BasicType type;
    uint32_t index, slot; // the index does not count a receiver
} Parameter;

static inline Parameter parameter_first(const char *method_descriptor, uint32_t slot) {
    return (Parameter){method_descriptor + 1, descriptor_type(method_descriptor + 1), 0, slot};
}
static inline bool parameter_exists(Parameter p) { return *p.text != ')'; }
static inline Parameter parameter_next(Parameter p) {
    const char *text = descriptor_skip(p.text);
    return (Parameter){text, descriptor_type(text), p.index + 1, p.slot + basic_type_slots(p.type)};
}

// `first_slot` is 1 where a receiver comes before the parameters.
#define FOR_EACH_PARAMETER(p, method_descriptor, first_slot) \
    for (Parameter p = parameter_first(method_descriptor, first_slot); parameter_exists(p); (p) = parameter_next(p))
