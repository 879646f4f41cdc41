#include "support/words.h"

#include "unit.h"

/* `expected` ends with NULL. */
static void assert_splits(const char *text, const char *const *expected)
{
    Arena arena = {0};
    StringList words = {0};
    words_split(&arena, text, &words);
    size_t count = 0;
    for (; expected[count]; count++) {
        assert_true(count < words.count);
        assert_string_equal(words.items[count], expected[count]);
    }
    assert_int_equal(words.count, count);
    arena_release(&arena);
}

#define ASSERT_SPLITS(text, ...) assert_splits((text), (const char *[]){__VA_ARGS__, NULL})

TEST(splits_at_white_space)
{
    ASSERT_SPLITS(" a\tb\n\nc ", "a", "b", "c");
    ASSERT_SPLITS(" \n", NULL);
}

TEST(reads_quotes_and_escapes)
{
    ASSERT_SPLITS("'a b'\"c d\" e\\ f", "a bc d", "e f");
    ASSERT_SPLITS("\"it's\" '\\'' \"\"", "it's", "'", "");
    ASSERT_SPLITS("'left open", "left open");
    ASSERT_SPLITS("end\\", "end\\");
}

TEST(reads_windows_text_as_clean)
{
    ASSERT_SPLITS("\xEF\xBB\xBF-c\r\n'x\r\ny'\r\n", "-c", "x\ny");
}

TEST(joined_words_split_back)
{
    const char *items[] = {"\xEF\xBB\xBF", "", "a b", "\"'\\", "line\r\nend", "\\\\", NULL};
    Arena arena = {0};
    StringList words = {.items = items, .count = COUNT_OF(items) - 1};
    assert_splits(words_join(&arena, words), items);
    arena_release(&arena);
}

TEST(keeps_a_word_that_names_no_file)
{
    Arena arena = {0};
    StringList words = {0};
    Error error;
    assert_true(words_expand(&arena, "@no/such/file", &words, &error));
    assert_int_equal(words.count, 1);
    assert_true(words_contain(words, "@no/such/file"));
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_at_white_space),
        cmocka_unit_test(reads_quotes_and_escapes),
        cmocka_unit_test(reads_windows_text_as_clean),
        cmocka_unit_test(joined_words_split_back),
        cmocka_unit_test(keeps_a_word_that_names_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
