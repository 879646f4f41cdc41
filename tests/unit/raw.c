#include "profile/raw.h"

#include "support/file.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERSION_OFFSET = 8,
    HEADER_BYTES = 24,
    END_RECORD_BYTES = 24,
};

static FileContents read_sample(Arena *arena)
{
    const char *path = TESTS_FOLDER "/runtime/Inputs/version-1.raw";
    FileContents sample;
    Error error;
    assert_true(file_read(arena, path, &sample, &error));
    return sample;
}

/* Parses a copy of exactly that size, so that a sanitizer sees any read past its end. */
static Profile parse(const char *bytes, size_t size)
{
    char *copy = malloc(size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    Profile profile = {0};
    Error error;
    bool ok = raw_parse(&profile, copy, size, "sample", &error);
    free(copy);
    assert_true(ok);
    return profile;
}

static size_t count_sites(const Profile *profile)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->functions.count; i++)
        count += profile->functions.items[i].sites.count;
    return count;
}

TEST(every_truncation_is_counted_as_damage)
{
    Arena arena = {0};
    FileContents sample = read_sample(&arena);
    for (size_t size = VERSION_OFFSET; size <= sample.size; size++) {
        Profile profile = parse(sample.bytes, size);
        assert_int_equal(profile.damaged_records, size < sample.size);
        arena_release(&profile.arena);
    }
    arena_release(&arena);
}

TEST(every_changed_byte_is_counted_as_damage)
{
    Arena arena = {0};
    FileContents sample = read_sample(&arena);
    for (size_t at = HEADER_BYTES; at < sample.size; at++) {
        char original = sample.bytes[at];
        sample.bytes[at] = (char)((unsigned char)original ^ 1U << at % 8);
        Profile profile = parse(sample.bytes, sample.size);
        assert_int_equal(profile.damaged_records, 1);
        arena_release(&profile.arena);
        sample.bytes[at] = original;
    }
    arena_release(&arena);
}

TEST(a_damaged_site_costs_only_itself)
{
    Arena arena = {0};
    FileContents sample = read_sample(&arena);
    Profile whole = parse(sample.bytes, sample.size);
    sample.bytes[sample.size - END_RECORD_BYTES - 1] ^= 1;
    Profile damaged = parse(sample.bytes, sample.size);
    assert_int_equal(count_sites(&damaged), count_sites(&whole) - 1);
    assert_int_equal(damaged.runs, 1);
    arena_release(&damaged.arena);
    arena_release(&whole.arena);
    arena_release(&arena);
}

TEST(a_newer_version_is_refused)
{
    Arena arena = {0};
    FileContents sample = read_sample(&arena);
    sample.bytes[VERSION_OFFSET]++;
    Profile profile = {0};
    Error error;
    assert_false(raw_parse(&profile, sample.bytes, sample.size, "sample", &error));
    assert_non_null(strstr(error.message, "'sample' is a raw profile of version 2"));
    arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_counted_as_damage),
        cmocka_unit_test(every_changed_byte_is_counted_as_damage),
        cmocka_unit_test(a_damaged_site_costs_only_itself),
        cmocka_unit_test(a_newer_version_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
