#include <Zydis/Zydis.h>

#include "vm/compiler/target.h"

void target_disassemble(const uint8_t *code, uint32_t size, FILE *out) {
    for (uint32_t at = 0; at < size;) {
        ZydisDisassembledInstruction instruction;
        const bool is_valid =
            ZYAN_SUCCESS(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, at, code + at, size - at, &instruction));
        fprintf(out, "  %04X  %s\n", at, is_valid ? instruction.text : "(data)");
        at += is_valid ? instruction.info.length : 1;
    }
}
