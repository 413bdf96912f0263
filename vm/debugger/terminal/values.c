#include "vm/debugger/terminal/values.h"

#include "support/printable.h"
#include "support/text_stream.h"
#include "vm/debugger/engine/variables.h"
#include "vm/inspect/frame_view.h"
#include "vm/model/string.h"
#include "vm/runtime/boxes.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>
#include <math.h>

// What is shown of the value itself, and of those inside it.
enum { MOST_ELEMENTS = 100, MOST_INNER_ELEMENTS = 10, MOST_CHARS = 10000, MOST_INNER_CHARS = 200 };

typedef struct {
    const Vm *vm;
    FILE *out;
    int32_t nesting;
} Printer;

static void print_unit(FILE *out, uint16_t unit, char quote) {
    static const char controls[] = "\n\r\t\\", letters[] = "nrt\\";
    const char *control = unit > 0 && unit < 0x80 ? strchr(controls, unit) : NULL;
    if (control || unit == quote) {
        fprintf(out, "\\%c", control ? letters[control - controls] : quote);
    } else if (unit < ' ' || (unit >= 0x7f && unit < 0xa0) || (unit >= 0xd800 && unit < 0xe000)) {
        fprintf(out, "\\u%04x", unit);
    } else {
        OWNED_TEXT text = char_to_utf8(unit);
        fputs(text, out);
    }
}

static void print_pair(FILE *out, uint16_t high, uint16_t low) {
    const uint32_t point = 0x10000 + ((uint32_t)(high & 0x3ff) << 10 | (low & 0x3ff));
    fputc((int)(0xf0 | point >> 18), out);
    for (int32_t shift = 12; shift >= 0; shift -= 6) fputc((int)(0x80 | (point >> shift & 0x3f)), out);
}

// A String or a StringBuilder.
static void print_characters(const Printer *p, const Object *holder, const Object *bytes, int32_t length) {
    const bool is_wide = field_value(p->vm, holder, "coder").i == CODER_UTF16;
    const int32_t room = array_length(p->vm, bytes) >> is_wide, most = p->nesting ? MOST_INNER_CHARS : MOST_CHARS;
    if (length < 0 || length > room) length = room;
    const int32_t shown = length < most ? length : most;
    const uint16_t *units = ARRAY_ELEMENTS(const uint16_t, p->vm, bytes);
    fputc('"', p->out);
    for (int32_t i = 0; i < shown; i++) {
        if (is_wide && i + 1 < shown && units[i] >> 10 == 0xd800 >> 10 && units[i + 1] >> 10 == 0xdc00 >> 10) {
            print_pair(p->out, units[i], units[i + 1]);
            i++;
        } else {
            print_unit(p->out, is_wide ? units[i] : ARRAY_ELEMENTS(const uint8_t, p->vm, bytes)[i], '"');
        }
    }
    fputc('"', p->out);
    if (shown < length) fprintf(p->out, "... (%" PRId32 " chars)", length);
}

static void print_floating(FILE *out, double value, bool is_float) {
    OWNED_TEXT text = isinf(value) ? text_copy(value < 0 ? "-Infinity" : "Infinity") : floating_text(value, is_float);
    fprintf(out, "%s%s", text, text[strspn(text, "-0123456789")] ? "" : ".0");
}

static void print_value(Printer *p, BasicType type, Value value, int32_t levels);

static void print_inner(Printer *p, BasicType type, Value value, int32_t levels) {
    p->nesting++;
    print_value(p, type, value, levels);
    p->nesting--;
}

static size_t most_elements(const Printer *p) { return p->nesting ? MOST_INNER_ELEMENTS : MOST_ELEMENTS; }

static void print_array(Printer *p, const Object *array, int32_t levels) {
    const Class *cls = object_class(p->vm, array);
    const size_t length = (size_t)array_length(p->vm, array);
    fputc('[', p->out);
    for (size_t i = 0; i < length && i < most_elements(p); i++) {
        const uint64_t offset = array_class_base(p->vm, cls) + (i << cls->element_shift);
        fputs(i ? ", " : "", p->out);
        print_inner(p, cls->element_type, object_load(p->vm, array, offset, cls->element_type), levels - 1);
    }
    if (length > most_elements(p)) fprintf(p->out, ", ... (%zu elements)", length);
    fputc(']', p->out);
}

static bool print_collection(Printer *p, const Object *object, int32_t levels) {
    Elements elements;
    if (!collection_read(p->vm, object, most_elements(p), &elements)) return false;
    fputc(elements.is_map ? '{' : '[', p->out);
    for (ptrdiff_t i = 0; i < arrlen(elements.items); i++) {
        fputs(elements.is_map && i % 2 ? "=" : i ? ", " : "", p->out);
        print_inner(p, TYPE_REFERENCE, value_ref(elements.items[i]), levels - 1);
    }
    fprintf(p->out, "%s%c", elements.has_more ? ", ..." : "", elements.is_map ? '}' : ']');
    arrfree(elements.items);
    return true;
}

// Those of the superclasses come first. Returns whether there were any.
static bool print_fields(Printer *p, const Object *object, const Class *cls, int32_t levels) {
    // The JDK's classes have many, which say little unless that very object was asked for.
    if (cls->loader->is_privileged && levels < SHOW_IN_DEPTH) return false;
    bool has_any = cls->super && print_fields(p, object, cls->super, levels);
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (field_is_static(field) || !field->info) continue;
        OWNED_TEXT name = text_printable(field->name->text);
        fprintf(p->out, "%s%s = ", has_any ? ", " : " {", name);
        print_inner(p, field->type, object_load(p->vm, object, field->offset, field->type), levels - 1);
        has_any = true;
    }
    return has_any;
}

// Whether it is shown as the one value that it stands for.
static bool print_simple(Printer *p, const Object *object) {
    const Vm *vm = p->vm;
    const Class *cls = object_class(vm, object);
    const bool is_string = cls == vm->jdk.classes[CLASS_String];
    const bool is_builder = cls->super && symbol_is(cls->super->name, "java/lang/AbstractStringBuilder");
    const Object *bytes = is_string || is_builder ? field_value(vm, object, "value").ref : NULL;
    if (bytes) {
        print_characters(p, object, bytes, is_string ? -1 : field_value(vm, object, "count").i);
        return true;
    }
    Value boxed;
    const BasicType type = box_open(vm, object, &boxed);
    if (type != TYPE_REFERENCE) {
        print_value(p, type, boxed, 0);
        return true;
    }
    const Class *root = cls->depth > 1 ? cls->display[1] : NULL;
    const Field *name = root && symbol_is(root->name, "java/lang/Enum") ? field_named(vm, root, "name") : NULL;
    const Object *constant = name ? object_load_ref(vm, object, name->offset) : NULL;
    if (!constant) return false;
    OWNED_TEXT text = string_to_utf8(vm, constant);
    OWNED_TEXT shown = text_printable(text);
    fputs(shown, p->out);
    return true;
}

static void print_object(Printer *p, const Object *object, int32_t levels) {
    const Class *cls = object_class(p->vm, object);
    const bool lists = levels > 0 || (levels == 0 && p->nesting == 1); // a field's elements are worth a level more
    if (print_simple(p, object) || (lists && print_collection(p, object, levels))) return;
    if (lists && class_is_array(cls)) {
        print_array(p, object, levels);
        return;
    }
    OWNED_TEXT name = thread_dump_object(p->vm, object);
    fputs(name, p->out);
    if (levels > 0 && !cls->is_mirror_class && print_fields(p, object, cls, levels)) fputc('}', p->out);
}

static void print_value(Printer *p, BasicType type, Value value, int32_t levels) {
    switch (type) {
    case TYPE_BOOLEAN: fputs(value.i & 1 ? "true" : "false", p->out); break;
    case TYPE_CHAR:
        fputc('\'', p->out);
        print_unit(p->out, (uint16_t)value.i, '\'');
        fputc('\'', p->out);
        break;
    case TYPE_FLOAT: print_floating(p->out, value.f, true); break;
    case TYPE_DOUBLE: print_floating(p->out, value.d, false); break;
    case TYPE_LONG: fprintf(p->out, "%" PRId64, value.j); break;
    case TYPE_VOID: fputs("void", p->out); break;
    case TYPE_REFERENCE: value.ref ? print_object(p, value.ref, levels) : (void)fputs("null", p->out); break;
    default: fprintf(p->out, "%" PRId32, value.i); break;
    }
}

char *value_shown(const Vm *vm, BasicType type, Value value, int32_t levels) {
    TextStream text;
    print_value(&(Printer){vm, text_stream_open(&text), 0}, type, value, levels);
    return text_stream_close(&text);
}
