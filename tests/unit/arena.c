#include "support/arena.h"

#include "unit.h"

#include <stdalign.h>

TEST(blocks_are_zeroed_aligned_and_apart)
{
    Arena arena = {0};
    unsigned char *blocks[300];
    for (size_t size = 0; size < COUNT_OF(blocks); size++) {
        blocks[size] = arena_alloc(&arena, size, 1);
        assert_int_equal((uintptr_t)blocks[size] % alignof(max_align_t), 0);
        for (size_t i = 0; i < size; i++)
            assert_int_equal(blocks[size][i], 0);
        memset(blocks[size], (unsigned char)size, size);
    }
    for (size_t size = 0; size < COUNT_OF(blocks); size++)
        for (size_t i = 0; i < size; i++)
            assert_int_equal(blocks[size][i], (unsigned char)size);
    arena_release(&arena);
}

TEST(a_block_may_exceed_any_chunk)
{
    Arena arena = {0};
    size_t count = (size_t)1 << 20;
    uint64_t *block = ARENA_NEW(&arena, uint64_t, count);
    assert_int_equal(block[count - 1], 0);
    arena_release(&arena);
}

TEST(a_released_arena_is_reusable)
{
    Arena arena = {0};
    *ARENA_NEW(&arena, int, 1) = 7;
    arena_release(&arena);
    assert_null(arena.chunks);
    assert_int_equal(*ARENA_NEW(&arena, int, 1), 0);
    arena_release(&arena);
}

TEST(copies_and_strings)
{
    Arena arena = {0};
    const int numbers[] = {1, 2, 3};
    assert_memory_equal(arena_copy(&arena, numbers, 3, sizeof(int)), numbers, sizeof numbers);
    assert_non_null(arena_copy(&arena, NULL, 0, sizeof(int)));
    assert_string_equal(arena_string(&arena, "tailor", 4), "tail");
    assert_string_equal(arena_string(&arena, NULL, 0), "");
    assert_string_equal(arena_format(&arena, "%s-%d", "a", 7), "a-7");
    assert_int_equal(strlen(arena_format(&arena, "%9000d", 1)), 9000);
    arena_release(&arena);
}

TEST(vectors_keep_their_items_as_they_grow)
{
    Arena arena = {0};
    VECTOR(size_t) squares = {0};
    for (size_t i = 0; i < 1000; i++)
        VECTOR_PUSH(&arena, &squares, i * i);
    assert_int_equal(squares.count, 1000);
    for (size_t i = 0; i < squares.count; i++)
        assert_int_equal(squares.items[i], i * i);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_are_zeroed_aligned_and_apart),
        cmocka_unit_test(a_block_may_exceed_any_chunk),
        cmocka_unit_test(a_released_arena_is_reusable),
        cmocka_unit_test(copies_and_strings),
        cmocka_unit_test(vectors_keep_their_items_as_they_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
