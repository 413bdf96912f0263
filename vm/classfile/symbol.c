#include "vm/classfile/symbol.h"

#include <string.h>
#include <xxhash.h>

#include "support/memory.h"

// Open addressing with linear probing, at most half full. Keys are slices of class files, looked up without a copy.
struct SymbolTable {
    Symbol **slots;
    uint32_t mask, count;
};

enum { INITIAL_SLOTS = 1 << 16 }; // holds the symbols of the JDK's start-up

SymbolTable *symbol_table_new(void) {
    SymbolTable *table = NEW(SymbolTable);
    table->slots = NEW_ARRAY(Symbol *, INITIAL_SLOTS);
    table->mask = INITIAL_SLOTS - 1;
    return table;
}

void symbol_table_free(SymbolTable *table) {
    for (uint32_t i = 0; i <= table->mask; i++) free(table->slots[i]);
    free(table->slots);
    free(table);
}

// The slot that holds the text, or the empty one where it belongs.
static Symbol **find_slot(const SymbolTable *table, const char *text, size_t length, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        Symbol **slot = &table->slots[i & table->mask];
        const Symbol *symbol = *slot;
        if (!symbol || (symbol->hash == hash && symbol->length == length && memcmp(symbol->text, text, length) == 0))
            return slot;
    }
}

static void place(SymbolTable *table, Symbol *symbol) {
    *find_slot(table, symbol->text, symbol->length, symbol->hash) = symbol;
}

static void grow(SymbolTable *table) {
    Symbol **old = table->slots;
    uint32_t old_size = table->mask + 1;
    table->slots = NEW_ARRAY(Symbol *, (size_t)old_size * 2);
    table->mask = old_size * 2 - 1;
    for (uint32_t i = 0; i < old_size; i++)
        if (old[i]) place(table, old[i]);
    free(old);
}

const Symbol *symbol_intern(SymbolTable *table, const char *text, size_t length) {
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);
    Symbol **slot = find_slot(table, text, length, hash);
    Symbol *symbol = *slot;
    if (symbol) {
        if (symbol->uses != UINT32_MAX) symbol->uses++; // a saturated count pins the symbol
        return symbol;
    }
    symbol = memory_alloc(sizeof(Symbol) + length + 1);
    *symbol = (Symbol){.hash = hash, .uses = 1, .length = (uint32_t)length};
    memcpy(symbol->text, text, length);
    symbol->text[length] = '\0';
    *slot = symbol;
    if (++table->count > table->mask / 2) grow(table);
    return symbol;
}

const Symbol *symbol_of(SymbolTable *table, const char *text) { return symbol_intern(table, text, strlen(text)); }

const Symbol *symbol_find(const SymbolTable *table, const char *text, size_t length) {
    return *find_slot(table, text, length, (uint32_t)XXH3_64bits(text, length));
}

void symbol_release(SymbolTable *table, const Symbol *symbol) {
    uint32_t i = symbol->hash & table->mask;
    while (table->slots[i] != symbol) i = (i + 1) & table->mask;
    Symbol *owned = table->slots[i];
    if (owned->uses == UINT32_MAX || --owned->uses > 0) return;
    free(owned);
    table->slots[i] = NULL;
    table->count--;
    // The hole would hide the rest of this run from later probes.
    for (i = (i + 1) & table->mask; table->slots[i]; i = (i + 1) & table->mask) {
        Symbol *displaced = table->slots[i];
        table->slots[i] = NULL;
        place(table, displaced);
    }
}
