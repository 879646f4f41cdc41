#include "support/error.h"

#include "unit.h"

TEST(formats_and_returns_false)
{
    Error error;
    assert_false(error_set(&error, "%s:%d", "a.c", 3));
    assert_string_equal(error.message, "a.c:3");
}

TEST(a_long_message_is_cut)
{
    Error error;
    error_set(&error, "%*d", 2 * ERROR_MESSAGE_BYTES, 1);
    assert_int_equal(strlen(error.message), ERROR_MESSAGE_BYTES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_and_returns_false),
        cmocka_unit_test(a_long_message_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
