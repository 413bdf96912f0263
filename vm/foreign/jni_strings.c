// JNI's strings.
#include "vm/foreign/jni.h"
#include "vm/runtime/strings.h"

static const Object *string_argument(const JniCall *call) {
    const Vm *vm = call->t->vm;
    const Object *string = jni_instance(call, call->words[0], vm->jdk.classes[CLASS_String]);
    if (!JDK_REF(vm, string, String_value) || JDK_VALUE(const uint8_t, vm, string, String_coder) > CODER_UTF16)
        jni_refuse(call, "a String that no constructor has made");
    return string;
}

// The caller frees them.
static uint16_t *copy_units(const Vm *vm, const Object *string, int32_t start, int32_t length) {
    uint16_t *units = memory_alloc((size_t)length * sizeof *units);
    for (int32_t i = 0; i < length; i++) units[i] = string_char_at(vm, string, start + i);
    return units;
}

uint64_t jni_new_string(const JniCall *call) {
    const int32_t length = jni_int(call, 1);
    if (length < 0 || length > INT32_MAX / 2) jni_refuse(call, "the length %d", length);
    uint16_t *units = memory_alloc((size_t)length * sizeof *units);
    jni_read(call, call->words[0], units, (size_t)length * sizeof *units);
    Object *string = string_from_utf16(call->t, units, (size_t)length);
    free(units);
    return jni_local(call, string);
}

uint64_t jni_new_string_utf(const JniCall *call) {
    if (!call->words[0]) return 0;
    OWNED_TEXT text = jni_text(call, call->words[0]);
    return jni_local(call, string_new(call->t, text));
}

uint64_t jni_get_string_length(const JniCall *call) {
    return (uint64_t)string_length(call->t->vm, string_argument(call));
}

uint64_t jni_get_string_utf_length(const JniCall *call) {
    OWNED_TEXT text = string_to_modified_utf8(call->t->vm, string_argument(call));
    return strlen(text);
}

uint64_t jni_get_string_chars(const JniCall *call) {
    const Object *string = string_argument(call);
    const int32_t length = string_length(call->t->vm, string);
    uint16_t *units = copy_units(call->t->vm, string, 0, length);
    const uint64_t address = loan_open(call, units, (Loan){TYPE_VOID, (size_t)length * sizeof *units});
    free(units);
    return address;
}

uint64_t jni_get_string_utf_chars(const JniCall *call) {
    OWNED_TEXT text = string_to_modified_utf8(call->t->vm, string_argument(call));
    return loan_open(call, text, (Loan){TYPE_VOID, strlen(text)});
}

uint64_t jni_release_string(const JniCall *call) {
    if (!call->words[1]) return 0;
    loan_find(call, call->words[1], TYPE_VOID);
    loan_close(call->t->vm, call->words[1]);
    return 0;
}

// ---- Regions

// Returns NULL with an exception pending.
static uint16_t *copy_region(const JniCall *call) {
    const Object *string = string_argument(call);
    const int32_t start = jni_int(call, 1), length = jni_int(call, 2);
    if (start >= 0 && length >= 0 && start <= string_length(call->t->vm, string) - length)
        return copy_units(call->t->vm, string, start, length);
    throw_named(call->t, "java/lang/StringIndexOutOfBoundsException", NULL);
    return NULL;
}

uint64_t jni_get_string_region(const JniCall *call) {
    uint16_t *units = copy_region(call);
    if (units) jni_write(call, call->words[3], units, (size_t)jni_int(call, 2) * sizeof *units);
    free(units);
    return 0;
}

uint64_t jni_get_string_utf_region(const JniCall *call) {
    uint16_t *units = copy_region(call);
    if (!units) return 0;
    OWNED_TEXT text = units_to_modified_utf8(units, (size_t)jni_int(call, 2));
    free(units);
    if (*text || call->words[3]) jni_write(call, call->words[3], text, strlen(text) + 1);
    return 0;
}
