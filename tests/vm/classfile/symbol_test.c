#include <stdio.h>

#include "tests/support/unit.h"
#include "vm/classfile/symbol.h"

static void a_symbol_lives_until_its_last_use_ends(void **state) {
    (void)state;
    SymbolTable *table = symbol_table_new();
    const Symbol *symbol = symbol_of(table, "java");
    assert_ptr_equal(symbol_intern(table, "java/lang", 4), symbol);
    symbol_release(table, symbol);
    assert_ptr_equal(symbol_find(table, "java", 4), symbol);
    symbol_release(table, symbol);
    assert_null(symbol_find(table, "java", 4));
    symbol_table_free(table);
}

static void growth_and_removal_lose_no_other_symbol(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    static const Symbol *symbols[COUNT];
    SymbolTable *table = symbol_table_new();
    char text[16];
    for (int i = 0; i < COUNT; i++) symbols[i] = symbol_intern(table, text, (size_t)sprintf(text, "%d", i));
    for (int i = 0; i < COUNT; i += 3) {
        symbol_release(table, symbols[i]);
        symbols[i] = NULL;
    }
    for (int i = 0; i < COUNT; i++)
        assert_ptr_equal(symbol_find(table, text, (size_t)sprintf(text, "%d", i)), symbols[i]);
    symbol_table_free(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_symbol_lives_until_its_last_use_ends),
        cmocka_unit_test(growth_and_removal_lose_no_other_symbol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
