// Interned names and descriptors, in modified UTF-8. Equal text gives the same pointer.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t hash; // of the text alone
    uint32_t uses;
    uint32_t length;
    char text[]; // ends with a NUL, which modified UTF-8 never contains
} Symbol;

typedef struct SymbolTable SymbolTable;

SymbolTable *symbol_table_new(void);
// Frees every symbol too.
void symbol_table_free(SymbolTable *table);

// Each adds a use. A symbol lives until symbol_release has taken away its last use.
const Symbol *symbol_intern(SymbolTable *table, const char *text, size_t length);
const Symbol *symbol_of(SymbolTable *table, const char *text);
void symbol_release(SymbolTable *table, const Symbol *symbol);
// Returns the symbol if it exists, or NULL. Adds no use.
const Symbol *symbol_find(const SymbolTable *table, const char *text, size_t length);

static inline bool symbol_is(const Symbol *symbol, const char *text) {
    return symbol->length == strlen(text) && memcmp(symbol->text, text, symbol->length) == 0;
}
