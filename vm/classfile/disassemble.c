#include "vm/classfile/disassemble.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "support/text_stream.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/utf8.h"

enum { COMMENT_COLUMN = 34 };

static void print_escaped(FILE *out, const Symbol *symbol) {
    static const char specials[] = "\t\n\r\b\f\"'\\", letters[] = "tnrbf\"'\\";
    for (const uint8_t *at = (const uint8_t *)symbol->text, *end = at + symbol->length; at < end;) {
        const uint8_t *start = at;
        uint32_t c = utf8_decode(&at, end);
        const char *special = c > 0 && c < 0x80 ? strchr(specials, (int)c) : NULL;
        bool is_control = c < ' ' || (c >= 0x7F && c < 0xA0), is_surrogate = c >= 0xD800 && c < 0xE000;
        if (special)
            fprintf(out, "\\%c", letters[special - specials]);
        else if (is_control || is_surrogate)
            fprintf(out, "\\u%04x", c);
        else
            fwrite(start, 1, (size_t)(at - start), out);
    }
}

// Quotes a name unless it is Java identifiers joined by slashes.
static void print_name(FILE *out, const Symbol *name) {
    bool is_plain = name->length > 0;
    for (uint32_t i = 0; i < name->length; i++) {
        uint8_t c = (uint8_t)name->text[i];
        bool is_first = i == 0 || name->text[i - 1] == '/';
        is_plain &= isalpha(c) || c == '_' || c == '$' || c >= 0x80 || (!is_first && (isdigit(c) || c == '/'));
    }
    if (!is_plain) fputc('"', out);
    print_escaped(out, name);
    if (!is_plain) fputc('"', out);
}

// As Double.toString does, with the fewest digits that name the value.
static void print_real(FILE *out, double value, bool is_float) {
    if (!isfinite(value)) {
        fputs(isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity", out);
        return;
    }
    char text[32];
    int decimals = 0;
    do snprintf(text, sizeof text, "%.*e", ++decimals, value);
    while (decimals < 16 && (is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) != value);
    char *exponent_text = strchr(text, 'e');
    int exponent = (int)strtol(exponent_text + 1, NULL, 10);
    if (exponent < -3 || exponent >= 7) {
        fprintf(out, "%.*sE%d", (int)(exponent_text - text), text, exponent);
        return;
    }
    if (exponent_text[-1] == '0') decimals--;
    fprintf(out, "%.*f", decimals > exponent ? decimals - exponent : 1, value);
}

static void print_name_and_type(FILE *out, const ClassFile *file, uint16_t index) {
    print_name(out, file->constants[file->constants[index].first].utf8);
    fputc(':', out);
    print_escaped(out, file->constants[file->constants[index].second].utf8);
}

static void print_member(FILE *out, const ClassFile *file, Constant member, bool with_class) {
    if (with_class) {
        print_name(out, constant_text(file, member.first));
        fputc('.', out);
    }
    print_name_and_type(out, file, member.second);
}

static void print_value(FILE *out, const ClassFile *file, uint16_t index) {
    static const char *const handle_kinds[] = {"",
                                               "getField",
                                               "getStatic",
                                               "putField",
                                               "putStatic",
                                               "invokeVirtual",
                                               "invokeStatic",
                                               "invokeSpecial",
                                               "newInvokeSpecial",
                                               "invokeInterface"};
    Constant constant = file->constants[index];
    union {
        uint64_t bits;
        float as_float;
        double as_double;
    } number = {constant.bits};
    switch (file->tags[index]) {
    case CONSTANT_UTF8: print_escaped(out, constant.utf8); break;
    case CONSTANT_INTEGER: fprintf(out, "%d", (int32_t)constant.bits); break;
    case CONSTANT_LONG: fprintf(out, "%" PRId64 "l", (int64_t)constant.bits); break;
    case CONSTANT_FLOAT:
        print_real(out, number.as_float, true);
        fputc('f', out);
        break;
    case CONSTANT_DOUBLE:
        print_real(out, number.as_double, false);
        fputc('d', out);
        break;
    case CONSTANT_CLASS: print_name(out, constant_text(file, index)); break;
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: print_escaped(out, constant_text(file, index)); break;
    case CONSTANT_NAME_AND_TYPE: print_name_and_type(out, file, index); break;
    case CONSTANT_METHOD_HANDLE:
        fprintf(out, "REF_%s ", handle_kinds[constant.first]);
        print_member(out, file, file->constants[constant.second], true);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        fprintf(out, "#%u:", constant.first);
        print_name_and_type(out, file, constant.second);
        break;
    default: print_member(out, file, constant, constant.first != file->this_class); break;
    }
}

static void print_constant(FILE *out, const ClassFile *file, uint16_t index) {
    static const char *const tag_names[] = {
        [CONSTANT_UTF8] = "Utf8",
        [CONSTANT_INTEGER] = "int",
        [CONSTANT_FLOAT] = "float",
        [CONSTANT_LONG] = "long",
        [CONSTANT_DOUBLE] = "double",
        [CONSTANT_CLASS] = "class",
        [CONSTANT_STRING] = "String",
        [CONSTANT_FIELDREF] = "Field",
        [CONSTANT_METHODREF] = "Method",
        [CONSTANT_INTERFACE_METHODREF] = "InterfaceMethod",
        [CONSTANT_NAME_AND_TYPE] = "NameAndType",
        [CONSTANT_METHOD_HANDLE] = "MethodHandle",
        [CONSTANT_METHOD_TYPE] = "MethodType",
        [CONSTANT_DYNAMIC] = "Dynamic",
        [CONSTANT_INVOKE_DYNAMIC] = "InvokeDynamic",
    };
    const char *tag_name = tag_names[constant_tag(file, index)];
    fprintf(out, "%s ", tag_name ? tag_name : "no such constant");
    if (tag_name) print_value(out, file, index);
}

static bool names_constant(const Bytecode *bytecode) {
    OperandFormat format = opcode_info[bytecode->opcode].format;
    return (format >= OPERANDS_NARROW_CONSTANT && format <= OPERANDS_DYNAMIC_CALL) || format == OPERANDS_MULTI_ARRAY;
}

static void print_switch(FILE *out, const Bytecode *bytecode, uint32_t bci) {
    fputs("{ ", out);
    for (int32_t i = 0; i < bytecode->second; i++) {
        SwitchCase next = bytecode_case(bytecode, bci, i);
        fprintf(out, "%d: %d, ", next.key, next.target);
    }
    fprintf(out, "default: %d }", bytecode->operand);
}

static void print_instruction(FILE *out, const ClassFile *file, const Bytecode *bytecode, uint32_t bci) {
    OperandFormat format = opcode_info[bytecode->opcode].format;
    int width = fprintf(out, "%s%s", opcode_info[bytecode->opcode].name, bytecode->is_wide ? "_w" : "");
    if (format == OPERANDS_NONE) return;
    width += fprintf(out, "%*s ", width < 13 ? 13 - width : 0, "");
    if (names_constant(bytecode)) {
        width += fprintf(out, format > OPERANDS_CONSTANT ? "#%d,  %d" : "#%d", bytecode->operand, bytecode->second);
        fprintf(out, "%*s// ", width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1, "");
        print_constant(out, file, (uint16_t)bytecode->operand);
    } else if (format == OPERANDS_SWITCH) {
        print_switch(out, bytecode, bci);
    } else if (format == OPERANDS_ARRAY_TYPE && bytecode->operand >= TYPE_BOOLEAN && bytecode->operand <= TYPE_LONG) {
        fprintf(out, " %s", basic_type_name((BasicType)bytecode->operand));
    } else {
        fprintf(out, format == OPERANDS_IINC ? "%d, %d" : "%d", bytecode->operand, bytecode->second);
    }
}

char *disassemble_instruction(const ClassFile *file, const MethodInfo *method, uint32_t bci) {
    Bytecode bytecode;
    if (!bytecode_read(method, bci, &bytecode)) return text_copy("illegal instruction");
    TextStream text;
    print_instruction(text_stream_open(&text), file, &bytecode, bci);
    char *line = text_stream_close(&text);
    while (line[text.length - 1] == ' ') line[--text.length] = '\0'; // as javap does
    return line;
}

char *disassemble_constant(const ClassFile *file, uint16_t index) {
    TextStream text;
    print_constant(text_stream_open(&text), file, index);
    return text_stream_close(&text);
}

uint16_t disassemble_constant_index(const MethodInfo *method, uint32_t bci) {
    Bytecode bytecode;
    return bytecode_read(method, bci, &bytecode) && names_constant(&bytecode) ? (uint16_t)bytecode.operand : 0;
}
