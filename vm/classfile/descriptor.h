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
// The first character after the field descriptor that starts at `text`. Walk a method's parameters with
// `for (const char *p = descriptor + 1; *p != ')'; p = descriptor_skip(p))`.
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
