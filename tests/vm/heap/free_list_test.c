#include "tests/support/unit.h"
#include "vm/heap/free_list.h"

#include <stdlib.h>
#include <string.h>

enum { WORD = 8, WORDS = 1 << 15 };
static uint8_t memory[WORDS * WORD];

static void an_exact_fit_is_preferred_to_splitting(void **state) {
    (void)state;
    FreeList list = {0};
    free_list_add(&list, (FreeBlock){memory, 32});
    free_list_add(&list, (FreeBlock){memory + 64, 4096});
    assert_ptr_equal(free_list_take(&list, 32).start, memory);
    assert_ptr_equal(free_list_take(&list, 32).start, memory + 64);
    assert_int_equal(free_list_largest(&list), 4064);
    assert_int_equal(list.count, 1);
    free_list_clear(&list);
}

// `is_free` is the model: a byte for each word.
static void add_random_blocks(FreeList *list, uint8_t *is_free, unsigned *seed) {
    for (size_t word = 0, words; word + (words = 1 + rand_r(seed) % 200) <= WORDS; word += words + 1) {
        free_list_add(list, (FreeBlock){memory + word * WORD, words * WORD});
        memset(is_free + word, 1, words);
    }
}

static uint64_t longest_run(const uint8_t *is_free) {
    uint64_t longest = 0;
    for (uint64_t word = 0, run = 0; word < WORDS; word++) {
        run = is_free[word] ? run + WORD : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

static void a_request_fails_only_if_no_block_fits_and_nothing_is_given_twice(void **state) {
    (void)state;
    static uint8_t is_free[WORDS];
    unsigned seed = 1;
    FreeList list = {0};
    add_random_blocks(&list, is_free, &seed);
    for (int request = 0; request < 1500; request++) {
        uint64_t size = (2 + rand_r(&seed) % 120) * WORD, largest = longest_run(is_free), bytes = list.bytes;
        assert_int_equal(free_list_largest(&list), largest);
        uint8_t *start = free_list_take(&list, size).start;
        assert_int_equal(start != NULL, size <= largest);
        if (!start) continue;
        assert_null(memchr(is_free + (start - memory) / WORD, 0, size / WORD));
        memset(is_free + (start - memory) / WORD, 0, size / WORD);
        assert_int_equal(list.bytes, bytes - size);
    }
    free_list_clear(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_fit_is_preferred_to_splitting),
        cmocka_unit_test(a_request_fails_only_if_no_block_fits_and_nothing_is_given_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
