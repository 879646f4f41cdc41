#include "pipeline/options.h"

#include "unit.h"

/* Only for settings that keep no string. */
static Options with(const char *setting)
{
    Arena arena = {0};
    Error error;
    Options options = options_default();
    if (!options_apply(&options, &arena, setting, &error))
        fail_msg("%s", error.message);
    arena_release(&arena);
    return options;
}

static void assert_refused(const char *setting, const char *message)
{
    Arena arena = {0};
    Error error;
    Options options = options_default();
    assert_false(options_apply(&options, &arena, setting, &error));
    assert_contains(error.message, message);
    arena_release(&arena);
}

TEST(defaults)
{
    Options options = options_default();
    assert_true(options.merge);
    assert_false(options.force);
    assert_int_equal(options.effort, 2);
    assert_int_equal(options.bisect, OPTION_UNLIMITED);
    assert_int_equal(options.max_group, OPTION_UNLIMITED);
    assert_int_equal(options.icf, ICF_SAFE);
    assert_null(options.report_path);
}

TEST(switches)
{
    assert_true(with("force").force);
    assert_false(with("no-merge").merge);
    assert_refused("force=1", "force takes no value");
}

TEST(numbers)
{
    assert_int_equal(with("effort=3").effort, 3);
    assert_int_equal(with("bisect=0").bisect, 0);
    assert_int_equal(with("max-group=2").max_group, 2);
    assert_int_equal(with("max-cells=100").max_cells, 100);
    assert_int_equal(with("max-frame-growth=0").max_frame_growth, 0);
    assert_int_equal(with("max-frame-growth=unlimited").max_frame_growth, OPTION_UNLIMITED);
}

TEST(bad_numbers)
{
    assert_refused("effort=0", "from 1 to 3");
    assert_refused("effort=4", "from 1 to 3");
    assert_refused("effort=unlimited", "from 1 to 3");
    assert_refused("max-group=1", "from 2 to");
    assert_refused("bisect=-1", "'-1' is not a valid bisect");
    assert_refused("bisect= 1", "not a valid bisect");
    assert_refused("bisect=1x", "not a valid bisect");
    assert_refused("bisect=4294967296", "not a valid bisect");
    assert_refused("bisect=99999999999999999999999", "not a valid bisect");
}

TEST(each_choice_gives_its_own_constant)
{
    assert_int_equal(with("aligner=progressive").aligner, ALIGNER_PROGRESSIVE);
    assert_int_equal(with("aligner=exact").aligner, ALIGNER_EXACT);
    assert_int_equal(with("goal=auto").goal, GOAL_AUTO);
    assert_int_equal(with("goal=size").goal, GOAL_SIZE);
    assert_int_equal(with("goal=speed").goal, GOAL_SPEED);
    assert_int_equal(with("icf=none").icf, ICF_NONE);
    assert_int_equal(with("icf=safe").icf, ICF_SAFE);
    assert_int_equal(with("icf=all").icf, ICF_ALL);
    assert_int_equal(with("relocation=auto").relocation, RELOCATION_AUTO);
    assert_int_equal(with("relocation=static").relocation, RELOCATION_STATIC);
    assert_int_equal(with("relocation=pic").relocation, RELOCATION_PIC);
    assert_refused("goal=si", "one of auto|size|speed");
    assert_refused("goal=auto|size", "one of auto|size|speed");
}

TEST(strings_are_copied_and_excludes_accumulate)
{
    Arena arena = {0};
    Error error;
    Options options = options_default();
    char setting[] = "exclude=operator=*";
    assert_true(options_apply(&options, &arena, setting, &error));
    memset(setting, 0, sizeof setting);
    assert_true(options_apply(&options, &arena, "exclude=a.c", &error));
    assert_true(options_apply(&options, &arena, "report=r.json", &error));
    assert_true(options_apply(&options, &arena, "output-name=app", &error));
    assert_int_equal(options.excludes.count, 2);
    assert_string_equal(options.excludes.items[0], "operator=*");
    assert_string_equal(options.excludes.items[1], "a.c");
    assert_string_equal(options.report_path, "r.json");
    assert_string_equal(options.output_name, "app");
    arena_release(&arena);
}

TEST(unknown_and_incomplete_settings)
{
    assert_refused("max=2", "unknown setting 'max'");
    assert_refused("", "unknown setting ''");
    assert_refused("report", "report needs a value");
    assert_refused("report=", "report needs a value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults),
        cmocka_unit_test(switches),
        cmocka_unit_test(numbers),
        cmocka_unit_test(bad_numbers),
        cmocka_unit_test(each_choice_gives_its_own_constant),
        cmocka_unit_test(strings_are_copied_and_excludes_accumulate),
        cmocka_unit_test(unknown_and_incomplete_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
