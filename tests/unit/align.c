/* The exact aligner as the yardstick for the progressive one, on seeded families of sequences. */
#include "merge/align.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum {
    SHAPES = 12,
    STEP_BYTES = 20,
    BASE_LENGTH = 24,
    SEEDS = 40,
    ENOUGH_CELLS = 1 << 22,
};

static uint32_t next_random(uint64_t *state, uint32_t limit)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33U) % limit;
}

/* Each body gets a structure of its own, so that none is taken for another's twin. */
static const Body *body_of(Arena *arena, const char *shapes, uint32_t structure)
{
    Body *body = ARENA_NEW(arena, Body, 1);
    body->structure = structure;
    for (; *shapes; shapes++)
        VECTOR_PUSH(arena, &body->steps,
                    (Step){.shape = (uint32_t)*shapes, .bytes = STEP_BYTES, .kind = STEP_PLAIN});
    return body;
}

/* One step in eight is dropped, replaced or followed by another. */
static const Body *relative_of(Arena *arena, const char *base, uint64_t *state, uint32_t structure)
{
    char *shapes = ARENA_NEW(arena, char, 2 * strlen(base) + 1);
    size_t length = 0;
    for (; *base; base++) {
        uint32_t edit = next_random(state, 24);
        if (edit > 1)
            shapes[length++] = *base;
        if (edit == 1 || edit == 2)
            shapes[length++] = (char)('a' + next_random(state, SHAPES));
    }
    return body_of(arena, shapes, structure);
}

static Alignment align_progressively(Arena *arena, const Body *const *bodies, uint32_t count)
{
    Alignment alignment = {0};
    for (uint32_t i = 0; i < count; i++) {
        Placement placement = align_place(arena, &alignment, bodies[i]);
        align_add(arena, &alignment, bodies[i], &placement);
    }
    return alignment;
}

/* Every step is in a row of its shape, and the order of the rows agrees with every member's. */
static void assert_sound(const Alignment *alignment)
{
    assert_int_equal(alignment->order.count, alignment->rows.count);
    for (size_t i = 0; i < alignment->members.count; i++) {
        const Aligned *member = &alignment->members.items[i];
        size_t step = 0;
        for (size_t at = 0; at < alignment->order.count && step < member->body->steps.count; at++) {
            if (alignment->order.items[at] != member->rows[step])
                continue;
            assert_int_equal(alignment->rows.items[member->rows[step]].step->shape,
                             member->body->steps.items[step].shape);
            step++;
        }
        assert_int_equal(step, member->body->steps.count);
    }
}

static void test_subsets_share_rows(void **unused)
{
    (void)unused;
    Arena arena = {0};
    const Body *bodies[] = {body_of(&arena, "abcd", 0), body_of(&arena, "abxd", 1),
                            body_of(&arena, "aycxd", 2)};
    Alignment exact;
    assert_true(align_exact(&arena, bodies, 3, ENOUGH_CELLS, &exact));
    assert_sound(&exact);
    /* a and d twice each; b, c and x once each. */
    assert_int_equal(align_shared_weight(&exact), 7 * (STEP_BYTES + 1));
    arena_release(&arena);
}

static void test_exact_keeps_to_its_budget(void **unused)
{
    (void)unused;
    Arena arena = {0};
    const Body *bodies[] = {body_of(&arena, "abc", 0), body_of(&arena, "abcd", 1)};
    Alignment exact;
    assert_false(align_exact(&arena, bodies, 2, 19, &exact));
    assert_true(align_exact(&arena, bodies, 2, 20, &exact));
    arena_release(&arena);
}

static void test_progressive_comes_near_exact(void **unused)
{
    (void)unused;
    int64_t exact_total = 0;
    int64_t progressive_total = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Arena arena = {0};
        uint64_t state = seed;
        char base[BASE_LENGTH + 1] = {0};
        for (size_t i = 0; i < BASE_LENGTH; i++)
            base[i] = (char)('a' + next_random(&state, SHAPES));
        uint32_t count = 2 + (uint32_t)(seed % 3);
        const Body *bodies[4];
        for (uint32_t i = 0; i < count; i++)
            bodies[i] = relative_of(&arena, base, &state, i);

        Alignment exact;
        assert_true(align_exact(&arena, bodies, count, ENOUGH_CELLS, &exact));
        Alignment progressive = align_progressively(&arena, bodies, count);
        assert_sound(&exact);
        assert_sound(&progressive);
        assert_true(align_shared_weight(&progressive) <= align_shared_weight(&exact));
        exact_total += align_shared_weight(&exact);
        progressive_total += align_shared_weight(&progressive);
        arena_release(&arena);
    }
    assert_true(progressive_total * 100 >= exact_total * 95);
}

/* Too long for a full table, so only a band around the diagonal is filled. */
static void test_long_members_align_in_a_band(void **unused)
{
    (void)unused;
    enum {
        LENGTH = 6000
    };
    Arena arena = {0};
    uint64_t state = 1;
    char *base = ARENA_NEW(&arena, char, LENGTH + 1);
    for (size_t i = 0; i < LENGTH; i++)
        base[i] = (char)('a' + next_random(&state, SHAPES));
    const Body *bodies[] = {body_of(&arena, base, 0), relative_of(&arena, base, &state, 1)};
    Alignment alignment = align_progressively(&arena, bodies, 2);
    assert_sound(&alignment);
    assert_true(align_shared_weight(&alignment) > (int64_t)LENGTH * (STEP_BYTES + 1) * 9 / 10);
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_subsets_share_rows),
        cmocka_unit_test(test_exact_keeps_to_its_budget),
        cmocka_unit_test(test_progressive_comes_near_exact),
        cmocka_unit_test(test_long_members_align_in_a_band),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
