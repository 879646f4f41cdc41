#include "support/hash.h"

#include "unit.h"

TEST(order_matters)
{
    assert_int_not_equal(hash_add(hash_add(0, 1), 2), hash_add(hash_add(0, 2), 1));
}

TEST(boundaries_between_strings_matter)
{
    assert_int_not_equal(hash_string(hash_string(0, "ab"), "c"),
                         hash_string(hash_string(0, "a"), "bc"));
}

/* XXH3's value for no input: a change of algorithm would rename reports. */
TEST(results_are_stable)
{
    assert_int_equal(hash_string(0, ""), 0x2D06800538D394C2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_matters),
        cmocka_unit_test(boundaries_between_strings_matter),
        cmocka_unit_test(results_are_stable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
