#include "tests/support/unit.h"
#include "vm/classfile/flow.h"

typedef struct {
    SymbolTable *symbols;
    ClassFile file;
    MethodInfo method;
    Body body;
    Flow flow;
    Error err;
} Fixture;

static int set_up(void **state) {
    Fixture *f = *state = NEW(Fixture);
    f->symbols = symbol_table_new();
    f->method = (MethodInfo){
        .descriptor = symbol_of(f->symbols, "(ILa;)V"), .access = ACC_STATIC, .max_locals = 4, .max_stack = 4};
    return 0;
}

static int tear_down(void **state) {
    Fixture *f = *state;
    flow_free(&f->flow);
    body_free(&f->body);
    symbol_table_free(f->symbols);
    free(f);
    return 0;
}

static bool analyze(Fixture *f, const uint8_t *code, size_t length) {
    f->method.code = code;
    f->method.code_length = (uint32_t)length;
    return body_decode(&f->body, &f->file, &f->method, 0, &f->err) && flow_analyze(&f->flow, &f->body, &f->err);
}

static void a_local_stays_a_reference_after_its_last_use(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_aload_1, OP_astore_2, OP_iconst_0, OP_istore_1, OP_return};
    assert_true(analyze(f, code, sizeof code));
    assert_int_equal(*flow_references(&f->flow, 3), 1 << 1 | 1 << 2);
    assert_int_equal(*flow_references(&f->flow, 4), 1 << 2);
}

static void a_local_set_on_one_path_only_is_no_reference_after_the_join(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_iload_0, OP_ifeq, 0, 5, OP_aload_1, OP_astore_2, OP_return};
    assert_true(analyze(f, code, sizeof code));
    assert_int_equal(*flow_references(&f->flow, 4), 1 << 1);
}

static void shuffles_move_the_references_on_the_stack(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_lconst_0, OP_aload_1, OP_dup_x2, OP_return};
    assert_true(analyze(f, code, sizeof code));
    assert_int_equal(*flow_references(&f->flow, 3) >> 4, 1 << 0 | 1 << 3);
}

static void assert_types(Fixture *f, int32_t instruction, const char *letters) {
    flow_free(&f->flow);
    assert_true(flow_analyze_all_types(&f->flow, &f->body, &f->err));
    for (uint32_t slot = 0; letters[slot]; slot++)
        assert_int_equal(basic_type_letter(flow_slot_type(&f->flow, instruction, slot)), letters[slot]);
}

static void a_long_is_lost_when_its_second_slot_is_written(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_lconst_0, OP_lstore_2, OP_dconst_0, OP_fconst_0, OP_dup_x2, OP_fstore_3, OP_return};
    assert_true(analyze(f, code, sizeof code));
    assert_types(f, 5, "ILJVFDVF");
    assert_types(f, 6, "ILVFFDVV");
}

static void primitives_of_two_types_merge_into_none(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_iload_0, OP_ifeq, 0, 5, OP_fconst_0, OP_fstore_0, OP_return};
    assert_true(analyze(f, code, sizeof code));
    assert_types(f, 3, "ILVVF");
    assert_types(f, 4, "VLVVV");
}

static void each_call_of_a_subroutine_has_its_own_map(void **state) {
    Fixture *f = *state;
    const uint8_t code[] = {OP_jsr, 0, 9, OP_iconst_0, OP_istore_1, OP_jsr, 0, 4, OP_return, OP_astore_2, OP_ret, 2};
    assert_true(analyze(f, code, sizeof code));
    int32_t last = (int32_t)arrlen(f->body.instructions) - 1;
    assert_int_equal(f->body.instructions[last].bci, 10);
    assert_int_equal(f->body.instructions[last - 2].bci, 10);
    assert_true(flow_is_reference(&f->flow, last - 2, 1));
    assert_false(flow_is_reference(&f->flow, last, 1));
}

static void subroutines_that_double_at_each_level_are_refused(void **state) {
    Fixture *f = *state;
    enum { LEVELS = 40 };
    const uint8_t level[] = {OP_astore_2, OP_jsr, 0, 8, OP_jsr, 0, 5, OP_ret, 2};
    uint8_t code[4 + (LEVELS + 1) * sizeof level] = {OP_jsr, 0, 4, OP_return};
    for (size_t i = 0; i < LEVELS; i++) memcpy(code + 4 + i * sizeof level, level, sizeof level);
    code[sizeof code - 1] = OP_return;
    assert_false(analyze(f, code, sizeof code));
    assert_non_null(strstr(f->err.message, "too large"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_local_stays_a_reference_after_its_last_use),
        TEST(a_local_set_on_one_path_only_is_no_reference_after_the_join),
        TEST(shuffles_move_the_references_on_the_stack),
        TEST(a_long_is_lost_when_its_second_slot_is_written),
        TEST(primitives_of_two_types_merge_into_none),
        TEST(each_call_of_a_subroutine_has_its_own_map),
        TEST(subroutines_that_double_at_each_level_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
