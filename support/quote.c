#include "support/quote.h"

#include "support/containers.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

typedef struct {
    uint32_t code; // the first byte, if the sequence is broken
    size_t size;
    bool broken;
} Character;

static Character next_character(const char *text) {
    uint8_t first = (uint8_t)*text;
    if (first < 0x80) return (Character){first, 1, false};
    mbstate_t state = {0};
    wchar_t code = 0;
    size_t available = strnlen(text, 4);
    size_t size = mbrtowc(&code, text, available, &state);
    if (size > available || code > 0x10ffff) return (Character){first, 1, true};
    return (Character){(uint32_t)code, size, false};
}

static bool reorders_text(uint32_t code) {
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

static bool is_printable(Character c) { return !c.broken && iswprint(c.code) && !reorders_text(c.code); }

static int spell_out(Character c, char *out, size_t size) {
    if (c.code == '\n') return snprintf(out, size, "\\n");
    if (c.code == '\t') return snprintf(out, size, "\\t");
    return snprintf(out, size, c.code <= 0xff ? "\\x%02x" : "\\u%04x", c.code);
}

char *quote_printable(const char *text) {
    size_t capacity = 4 * strlen(text) + 1; // a byte grows to "\xNN" at most
    char *copy = memory_alloc(capacity);
    size_t used = 0;
    while (*text) {
        Character c = next_character(text);
        if (is_printable(c)) {
            memcpy(copy + used, text, c.size);
            used += c.size;
        } else {
            used += (size_t)spell_out(c, copy + used, capacity - used);
        }
        text += c.size;
    }
    copy[used] = '\0';
    return copy;
}

static int character_width(Character c) {
    int width = wcwidth((wchar_t)c.code);
    return width < 0 ? 1 : width;
}

int text_width(const char *text) {
    int width = 0;
    while (*text) {
        Character c = next_character(text);
        width += character_width(c);
        text += c.size;
    }
    return width;
}

size_t text_fit(const char *text, int width) {
    size_t used = 0;
    while (text[used]) {
        Character c = next_character(text + used);
        width -= character_width(c);
        if (width < 0) break;
        used += c.size;
    }
    return used;
}

const char *text_without_package(const char *name) {
    for (;;) {
        size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (!islower((unsigned char)*name) || name[size] != '.') return name;
        name += size + 1;
    }
}

char *text_shorten(const char *text, int width) {
    if (text_width(text) <= width) return text_copy(text);
    text = text_without_package(text);
    int excess = text_width(text) - width;
    if (excess <= 0) return text_copy(text);
    int head = (width - 1) / 2;
    const char *tail = text + text_fit(text, head + excess + 1);
    if (text_width(tail) > width - 1 - head) tail += next_character(tail).size; // the cut fell inside a wide one
    return text_format("%.*s…%s", (int)text_fit(text, head), text, tail);
}

void quote_terminal(FILE *out, const char *text) {
    char *printable = quote_printable(text);
    fputs(printable, out);
    free(printable);
}

void quote_html(FILE *out, const char *text) {
    char *printable = quote_printable(text);
    for (const char *c = printable; *c; c++) {
        if (strchr("<>&\"'", *c))
            fprintf(out, "&#%d;", *c);
        else
            fputc(*c, out);
    }
    free(printable);
}

void quote_json(FILE *out, const char *text) {
    fputc('"', out);
    while (*text) {
        Character c = next_character(text);
        if (c.broken)
            fputs("\\ufffd", out);
        else if (c.code == '"' || c.code == '\\')
            fprintf(out, "\\%c", (char)c.code);
        else if (c.code == '\n')
            fputs("\\n", out);
        else if (c.code <= 0xffff && !is_printable(c))
            fprintf(out, "\\u%04x", c.code);
        else
            fwrite(text, 1, c.size, out);
        text += c.size;
    }
    fputc('"', out);
}

// Between single quotes, gnuplot cannot read two apostrophes in a row. Between double quotes it expands backticks,
// macros and backslashes, but not those that are written in octal.
void quote_gnuplot(FILE *out, const char *text) {
    char *printable = quote_printable(text);
    fputc('"', out);
    for (const char *c = printable; *c; c++) fprintf(out, strchr("\"'\\`@", *c) ? "\\%03o" : "%c", *c);
    fputc('"', out);
    free(printable);
}

static void write_quoted(FILE *out, const char *prefix, const char *text) {
    fprintf(out, "\"%s", prefix);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}

static bool looks_like_formula(const char *text) {
    if (*text == '\t' || *text == '\r') return true;
    text += strspn(text, " \n");
    if (!*text || !strchr("=+-@", *text)) return false;
    bool negative_number = *text == '-' && !text[1 + strspn(text + 1, "0123456789. ")];
    return !negative_number;
}

void quote_csv(FILE *out, const char *text) {
    if (looks_like_formula(text))
        write_quoted(out, "'", text);
    else if (!*text || strpbrk(text, ",\";\t\r\n")) // quotes tell empty text from NULL
        write_quoted(out, "", text);
    else
        fputs(text, out);
}
