#include "support/map.h"

#include "unit.h"

TEST(an_empty_map_has_no_keys)
{
    Map map = {0};
    assert_int_equal(map_get(&map, 0), NO_INDEX);
}

TEST(keys_survive_growth)
{
    Arena arena = {0};
    Map map = {0};
    for (uint32_t i = 0; i < 5000; i++)
        map_put(&arena, &map, (uint64_t)i << 32, i);
    for (uint32_t i = 0; i < 5000; i++) {
        assert_int_equal(map_get(&map, (uint64_t)i << 32), i);
        assert_int_equal(map_get(&map, ((uint64_t)i << 32) + 1), NO_INDEX);
    }
    arena_release(&arena);
}

TEST(a_key_can_be_replaced_and_removed)
{
    Arena arena = {0};
    Map map = {0};
    map_put(&arena, &map, UINT64_MAX, 1);
    map_put(&arena, &map, UINT64_MAX, 2);
    assert_int_equal(map_get(&map, UINT64_MAX), 2);
    map_put(&arena, &map, UINT64_MAX, NO_INDEX);
    assert_int_equal(map_get(&map, UINT64_MAX), NO_INDEX);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_map_has_no_keys),
        cmocka_unit_test(keys_survive_growth),
        cmocka_unit_test(a_key_can_be_replaced_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
