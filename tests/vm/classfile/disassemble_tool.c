// disassemble_tool FILE.class...: prints every instruction as "bci: text".
#include <stdio.h>

#include "vm/classfile/bytecode.h"
#include "vm/classfile/disassemble.h"

static void print_method(const ClassFile *file, const MethodInfo *method) {
    Bytecode bytecode;
    for (uint32_t bci = 0; bytecode_read(method, bci, &bytecode); bci += bytecode.length) {
        char *text = disassemble_instruction(file, method, bci);
        printf("%u: %s\n", bci, text);
        free(text);
    }
}

int main(int count, char **paths) {
    static uint8_t bytes[1 << 20];
    SymbolTable *symbols = symbol_table_new();
    for (int i = 1; i < count; i++) {
        FILE *in = fopen(paths[i], "rb");
        if (!in) return 1;
        size_t size = fread(bytes, 1, sizeof bytes, in);
        fclose(in);
        ClassFault fault;
        ClassFile *file = classfile_parse(symbols, bytes, size, &(ParseOptions){0}, &fault);
        if (!file) return 1;
        for (uint16_t k = 0; k < file->method_count; k++) print_method(file, &file->methods[k]);
        classfile_free(symbols, file);
    }
    symbol_table_free(symbols);
    return 0;
}
