#include "support/printable.h"

#include "support/text_stream.h"

#include <stdbool.h>
#include <stdint.h>

char *text_printable(const char *text) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        bool is_c1 = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0; // U+0080 to U+009F
        c += is_c1;
        fprintf(out, is_c1 || *c < ' ' || *c == 0x7f ? "\\x%02x" : "%c", *c);
    }
    return text_stream_close(&stream);
}
