#include "vm/classfile/descriptor.h"

#include <string.h>

#include "support/memory.h"

static const struct {
    const char *name;
    char letter;
    uint8_t size;
} basic_types[TYPE_LIMIT] = {
    [TYPE_BOOLEAN] = {"boolean", 'Z', 1}, [TYPE_CHAR] = {"char", 'C', 2}, [TYPE_FLOAT] = {"float", 'F', 4},
    [TYPE_DOUBLE] = {"double", 'D', 8},   [TYPE_BYTE] = {"byte", 'B', 1}, [TYPE_SHORT] = {"short", 'S', 2},
    [TYPE_INT] = {"int", 'I', 4},         [TYPE_LONG] = {"long", 'J', 8}, [TYPE_REFERENCE] = {"object", 'L', 0},
    [TYPE_VOID] = {"void", 'V', 0},
};

const char *basic_type_name(BasicType type) { return basic_types[type].name; }
char basic_type_letter(BasicType type) { return basic_types[type].letter; }
uint32_t basic_type_size(BasicType type) { return basic_types[type].size; }

BasicType descriptor_type(const char *text) {
    switch (*text) {
    case 'Z': return TYPE_BOOLEAN;
    case 'C': return TYPE_CHAR;
    case 'F': return TYPE_FLOAT;
    case 'D': return TYPE_DOUBLE;
    case 'B': return TYPE_BYTE;
    case 'S': return TYPE_SHORT;
    case 'I': return TYPE_INT;
    case 'J': return TYPE_LONG;
    case 'V': return TYPE_VOID;
    default: return TYPE_REFERENCE;
    }
}

const char *descriptor_skip(const char *text) {
    while (*text == '[') text++;
    return (*text == 'L' ? strchr(text, ';') : text) + 1;
}

// A class name may hold a ')', so there is no shorter way to the end.
static Parameter past_parameters(const char *method_descriptor) {
    Parameter p = parameter_first(method_descriptor, 0);
    while (parameter_exists(p)) p = parameter_next(p);
    return p;
}

const char *descriptor_return(const char *method_descriptor) { return past_parameters(method_descriptor).text + 1; }

uint32_t descriptor_parameter_count(const char *method_descriptor) { return past_parameters(method_descriptor).index; }

uint32_t descriptor_parameter_slots(const char *method_descriptor) { return past_parameters(method_descriptor).slot; }

static bool is_binary_name(const char *text, const char *end) {
    char previous = '/';
    for (; text < end; previous = *text++)
        if (*text == '.' || *text == ';' || *text == '[' || *text == '\0' || (*text == '/' && previous == '/'))
            return false;
    return previous != '/';
}

// The end of the field descriptor at `text`, or NULL if there is none.
static const char *checked_skip(const char *text, const char *end) {
    const char *element = text;
    while (element < end && *element == '[') element++;
    if (element == end || element - text > MAX_ARRAY_DIMENSIONS) return NULL;
    if (*element != 'L') return descriptor_type(element) < TYPE_REFERENCE ? element + 1 : NULL;
    const char *semicolon = memchr(element, ';', (size_t)(end - element));
    return semicolon && is_binary_name(element + 1, semicolon) ? semicolon + 1 : NULL;
}

bool descriptor_is_valid_field(const char *text, size_t length) {
    return checked_skip(text, text + length) == text + length;
}

bool descriptor_is_valid_method(const char *text, size_t length) {
    if (length < 3 || *text != '(') return false;
    const char *end = text + length, *p = text + 1;
    while (p && p < end && *p != ')') p = checked_skip(p, end);
    if (!p || end - p < 2) return false;
    return p[1] == 'V' ? p + 2 == end : checked_skip(p + 1, end) == end;
}

bool class_name_is_valid(const char *text, size_t length) {
    return length > 0 && *text == '[' ? descriptor_is_valid_field(text, length) : is_binary_name(text, text + length);
}

char *descriptor_type_name(const char *text) {
    size_t dimensions = strspn(text, "[");
    const char *element = text + dimensions;
    const char *name = *element == 'L' ? element + 1 : basic_type_name(descriptor_type(element));
    size_t length = strcspn(name, ";");
    char *result = memory_alloc(length + 2 * dimensions + 1), *out = result;
    for (size_t i = 0; i < length; i++) *out++ = (char)(name[i] == '/' ? '.' : name[i]);
    *out = '\0';
    for (size_t i = 0; i < dimensions; i++) out = stpcpy(out, "[]");
    return result;
}
