// A stream that people may be reading: its width and its colours.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *out;
    bool interactive;
    bool colour; // only on a terminal, and never with NO_COLOR
    int width;   // in columns; 0 in a pipe or file, where nothing is cut unless COLUMNS asks for it
} Terminal;

typedef enum { STYLE_PLAIN = 0, STYLE_BOLD = 1, STYLE_DIM = 2, STYLE_ALERT = 33 } Style; // ANSI SGR codes

Terminal terminal_of(FILE *out);
void terminal_style(const Terminal *terminal, Style style);
// Writes any text as a wrapped paragraph. `lead` starts the first line, and the others are indented to match it.
void terminal_paragraph(const Terminal *terminal, const char *lead, const char *text);
