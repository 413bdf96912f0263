#include "vm/inspect/snapshot/values.h"

#include "vm/inspect/frame_view.h"
#include "vm/model/string.h"

#include <inttypes.h>
#include <math.h>

enum { LONGEST_TEXT = 100 * 1000 * 1000 }; // in chars; SQLite refuses a row of a gigabyte

Datum value_of_field(const Vm *vm, const Object *holder, uint32_t offset, BasicType type) {
    const Value value = object_load(vm, holder, offset, type);
    if (type != TYPE_FLOAT && type != TYPE_DOUBLE) return datum_int((uint64_t)(type == TYPE_LONG ? value.j : value.i));
    const double real = type == TYPE_FLOAT ? value.f : value.d;
    return isnan(real) ? datum_text("NaN") : datum_real(real);
}

// One that is still being constructed has no characters.
static bool is_whole_string(const Vm *vm, const Object *object) {
    return object_class(vm, object) == vm->jdk.classes[CLASS_String] && JDK_REF(vm, object, String_value);
}

Datum value_length(const Vm *vm, const Object *object) {
    if (class_is_array(object_class(vm, object))) return datum_int((uint64_t)array_length(vm, object));
    return is_whole_string(vm, object) ? datum_int((uint64_t)string_length(vm, object)) : datum_null();
}

static char *box_text(const Vm *vm, const Object *box, const Class *cls) {
    Class *const *classes = vm->jdk.classes;
    if (cls == classes[CLASS_Integer]) return text_format("%" PRId32, JDK_VALUE(const int32_t, vm, box, Integer_value));
    if (cls == classes[CLASS_Long]) return text_format("%" PRId64, JDK_VALUE(const int64_t, vm, box, Long_value));
    if (cls == classes[CLASS_Short]) return text_format("%d", JDK_VALUE(const int16_t, vm, box, Short_value));
    if (cls == classes[CLASS_Byte]) return text_format("%d", JDK_VALUE(const int8_t, vm, box, Byte_value));
    if (cls == classes[CLASS_Float]) return floating_text(JDK_VALUE(const float, vm, box, Float_value), true);
    if (cls == classes[CLASS_Double]) return floating_text(JDK_VALUE(const double, vm, box, Double_value), false);
    if (cls == classes[CLASS_Character]) return char_to_utf8(JDK_VALUE(const uint16_t, vm, box, Character_value));
    if (cls != classes[CLASS_Boolean]) return NULL;
    return text_copy(JDK_VALUE(const uint8_t, vm, box, Boolean_value) ? "true" : "false");
}

char *value_text(const Vm *vm, const Object *object) {
    const Class *cls = object_class(vm, object);
    if (is_whole_string(vm, object))
        return string_length(vm, object) <= LONGEST_TEXT ? string_to_utf8(vm, object) : NULL;
    if (!cls->is_mirror_class) return box_text(vm, object, cls);
    return mirror_class(vm, object) ? class_type_name(mirror_class(vm, object)) : NULL;
}
