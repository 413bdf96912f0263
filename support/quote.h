// Writes the program's text (thread, class and method names) so that it stays text in the language around it.
// The text may be any bytes. The process's LC_CTYPE must be UTF-8.
#pragma once

#include <stddef.h>
#include <stdio.h>

// Returns a copy, which the caller frees, with control characters and broken UTF-8 spelled out (\n, \x1b, \u202e).
char *quote_printable(const char *text);

// The columns that printable text takes on a terminal.
int text_width(const char *text);
// How many bytes, from the start of printable text, fit in `width` columns.
size_t text_fit(const char *text, int width);
// What follows the package in the name of a class or a method.
const char *text_without_package(const char *name);
// Returns a copy of printable text, which the caller frees. To fit `width`, it loses its package and then its middle.
char *text_shorten(const char *text, int width);

void quote_terminal(FILE *out, const char *text);
// For element content and quoted attribute values.
void quote_html(FILE *out, const char *text);
// These write a whole string literal, with its quotes.
void quote_json(FILE *out, const char *text);
void quote_gnuplot(FILE *out, const char *text);
// Writes one field. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void quote_csv(FILE *out, const char *text);
