/* The default method's branches, calls and roots, and its use of profiles. */
#include "cost_fixture.h"

static const char HELPERS[] = "declare void @exit(i32) noreturn\n"
                              "declare void @abort() noreturn\n"
                              "declare void @chilly() cold\n"
                              "declare void @unknown()\n"
                              "declare i64 @llvm.expect.i64(i64, i64)\n"
                              "define internal void @die() { call void @abort() unreachable }\n"
                              "define internal void @heavy() {\n"
                              "entry: br label %loop\n"
                              "loop: %i = phi i32 [0, %entry], [%next, %loop]\n"
                              "  %next = add i32 %i, 1  %c = icmp ult i32 %next, 100000\n"
                              "  br i1 %c, label %loop, label %end\n"
                              "end: ret void\n"
                              "}\n";

/* How often main takes the side of a branch whose other side is empty. */
static double taken(Fixture *fixture, const char *test, const char *side)
{
    estimate_code(fixture,
                  arena_format(&fixture->arena,
                               "%s define void @main(i1 %%a, i1 %%b, i32 %%n, i64 %%w, ptr %%p) {\n"
                               "start: %s br i1 %%t, label %%side, label %%other\n"
                               "side: %s br label %%done\n"
                               "other: br label %%done\n"
                               "done: ret void }\n",
                               HELPERS, test, side));
    return frequency_of(fixture, "side");
}

static const char EVEN[] = "%t = freeze i1 %a";

COST_TEST(conditions_have_odds)
{
    assert_near(taken(fixture, EVEN, ""), 0.5);
    assert_near(taken(fixture, "%t = icmp eq i32 %n, 5", ""), 0.38);
    assert_near(taken(fixture, "%t = icmp ne ptr %p, null", ""), 0.7);
    assert_near(taken(fixture, "%t = icmp slt i32 %n, 0", ""), 0.2);
    assert_near(taken(fixture, "%t = select i1 %a, i1 %b, i1 false", ""), 0.25);
    assert_near(taken(fixture, "%t = or i1 %a, %b", ""), 0.75);
    assert_true(taken(fixture,
                      "%e = call i64 @llvm.expect.i64(i64 %w, i64 0) %t = icmp ne i64 %e, 0",
                      "call void @heavy()") < 0.001);
}

COST_TEST(a_guard_takes_little_from_the_work_behind_it)
{
    assert_true(taken(fixture, EVEN, "call void @heavy()") > 0.95);
}

COST_TEST(failures_are_rare_and_orderly_exits_are_not)
{
    assert_true(taken(fixture, EVEN, "call void @heavy() call void @abort() unreachable x:") <
                1e-4);
    assert_true(taken(fixture, EVEN, "call void @exit(i32 1) unreachable x:") < 1e-4);
    assert_true(taken(fixture, EVEN, "call void @die()") < 1e-4);
    assert_true(taken(fixture, EVEN, "call void @chilly()") < 1e-4);
    assert_true(taken(fixture, EVEN, "call void @exit(i32 0) unreachable x:") >= 0.5);
    assert_true(taken(fixture, EVEN, "call void @exit(i32 %n) unreachable x:") >= 0.5);
}

static double cost_of_call(Fixture *fixture, const char *call)
{
    return estimate_code(
        fixture,
        arena_format(&fixture->arena,
                     "declare void @unknown() declare void @printf() declare void @_ZdaPv()\n"
                     "declare void @vsnprintf() declare void @__errno_location()\n"
                     "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)\n"
                     "define void @main(ptr %%p) { call void @%s ret void }\n",
                     call));
}

COST_TEST(library_calls_have_prices)
{
    double usual = cost_of_call(fixture, "unknown()");
    assert_true(cost_of_call(fixture, "printf()") > 5 * usual);
    assert_true(cost_of_call(fixture, "vsnprintf()") > 5 * usual);
    assert_true(cost_of_call(fixture, "_ZdaPv()") > usual);
    assert_true(cost_of_call(fixture, "__errno_location()") < usual);
    assert_true(cost_of_call(fixture, "llvm.memset.p0.i64(ptr %p, i8 0, i64 65536, i1 0)") >
                100 * cost_of_call(fixture, "llvm.memset.p0.i64(ptr %p, i8 0, i64 16, i1 0)"));
    fixture->settings.external_call += 1000;
    assert_within(cost_of_call(fixture, "unknown()"), usual + 1000, 0.01);
}

COST_TEST(a_virtual_call_goes_to_its_slot_in_live_tables)
{
    estimate_code(
        fixture,
        "@_ZTV1A = constant {[4 x ptr]} {[4 x ptr] [ptr null, ptr null, ptr @a0, ptr @a1]}\n"
        "@_ZTV1B = constant {[4 x ptr]} {[4 x ptr] [ptr null, ptr null, ptr @a0, ptr @b1]}\n"
        "@_ZTV1C = constant {[4 x ptr]} {[4 x ptr] [ptr null, ptr null, ptr @a0, ptr @c1]}\n"
        "define void @a0(ptr %o) { ret void }\n"
        "define void @a1(ptr %o) { ret void }\n"
        "define void @b1(ptr %o) { ret void }\n"
        "define void @c1(ptr %o) { ret void }\n"
        "define void @main(ptr %o, ptr %q) {\n"
        "  store ptr @_ZTV1A, ptr %o  store ptr @_ZTV1B, ptr %q\n"
        "  %table = load ptr, ptr %o  %slot = getelementptr ptr, ptr %table, i64 1\n"
        "  %method = load ptr, ptr %slot  call void %method(ptr %o) ret void\n"
        "}\n");
    assert_near(calls_of(fixture, "a1"), 0.5);
    assert_near(calls_of(fixture, "b1"), 0.5);
    assert_true(calls_of(fixture, "c1") < 0.001);
    assert_int_equal(cost_of(fixture, "main")->sites.count, 2);
}

COST_TEST(the_c_library_calls_what_it_is_handed)
{
    estimate_code(fixture, "declare void @qsort(ptr, ptr) declare void @atexit(ptr)\n"
                           "@hook = external global ptr\n"
                           "define internal i32 @compare() { ret i32 0 }\n"
                           "define internal void @last() { ret void }\n"
                           "define internal void @handler(i32 %s) { ret void }\n"
                           "define void @main(ptr %p) {\n"
                           "  call void @qsort(ptr %p, ptr @compare) call void @atexit(ptr @last)\n"
                           "  store ptr @handler, ptr @hook  ret void\n"
                           "}\n");
    assert_near(calls_of(fixture, "compare"), fixture->settings.unknown_trips);
    assert_near(calls_of(fixture, "last"), 1);
    assert_near(calls_of(fixture, "handler"), 1);
}

static const char LIBRARY[] = "@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}]\n"
                              "  [{i32, ptr, ptr} {i32 0, ptr @setup, ptr null}]\n"
                              "@nickname = internal alias void (), ptr @shared\n"
                              "define internal void @setup() { ret void }\n"
                              "define linkonce_odr void @shared() { ret void }\n"
                              "define void @first() { call void @shared() ret void }\n"
                              "define void @second() { call void @nickname() ret void }\n";

COST_TEST(a_run_starts_in_main_or_else_in_every_export)
{
    estimate_code(fixture, LIBRARY);
    assert_true(cost_of(fixture, "first")->is_root && !cost_of(fixture, "shared")->is_root);
    assert_near(calls_of(fixture, "shared"), 2);

    estimate_code(fixture,
                  arena_format(&fixture->arena,
                               "%s define void @main() { call void @first() ret void }", LIBRARY));
    assert_near(calls_of(fixture, "setup"), 1);
    assert_near(calls_of(fixture, "first"), 1);
    assert_true(calls_of(fixture, "second") > 0 && calls_of(fixture, "second") < 0.001);
}

COST_TEST(named_entries_replace_the_roots)
{
    VECTOR_PUSH(&fixture->arena, &fixture->settings.entries, "second");
    estimate_code(fixture, LIBRARY);
    assert_near(calls_of(fixture, "shared"), 1);
    assert_near(calls_of(fixture, "first"), 0);

    Error error;
    VECTOR_PUSH(&fixture->arena, &fixture->settings.entries, "absent");
    assert_false(cost_estimate(&fixture->arena, fixture->module, NULL, &fixture->settings,
                               &fixture->estimate, &error));
    assert_contains(error.message, "'absent'");
}

COST_TEST(recursion_multiplies_once_however_cycles_nest)
{
    fixture->settings.recursion_factor = 5;
    estimate_code(fixture,
                  "define void @main() { call void @a() ret void }\n"
                  "define internal void @a() { call void @a() call void @b() ret void }\n"
                  "define internal void @b() { call void @b() call void @a() ret void }\n");
    assert_near(calls_of(fixture, "a"), 5);
    assert_near(calls_of(fixture, "b"), 5);
}

/* `entry_count` and `weights` are attachments, or empty. */
static const char *profiled(Fixture *fixture, const char *entry_count, const char *weights)
{
    return arena_format(&fixture->arena,
                        "define internal void @uncounted() { ret void }\n"
                        "define void @f(i1 %%a) %s {\n"
                        "entry: br label %%loop\n"
                        "loop: call void @uncounted() br i1 %%a, label %%loop, label %%done%s\n"
                        "done: ret void }\n"
                        "!0 = !{!\"function_entry_count\", i64 7}\n"
                        "!1 = !{!\"branch_weights\", i32 3493, i32 7}\n"
                        "!2 = !{!\"branch_weights\", !\"expected\", i32 2000, i32 1}\n",
                        entry_count, weights);
}

COST_TEST(counts_replace_guesses)
{
    const char *methods[] = {"default", "equal+localNesting+globalPropagation"};
    read_module(fixture, profiled(fixture, "!prof !0", ", !prof !1"));
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        estimate_by(fixture, methods[i]);
        const FunctionCost *function = cost_of(fixture, "f");
        assert_true(function->is_profiled);
        assert_near(function->calls, 7);
        assert_within(function->loops.items[0].trips, 500, 1e-3);
        assert_int_equal(function->loops.items[0].source, TRIPS_PROFILED);
        assert_within(calls_of(fixture, "uncounted"), 3500, 1e-3);
        assert_near(fixture->estimate.scale, 1);
    }
    estimate_code(fixture, profiled(fixture, "", ", !prof !1"));
    assert_within(frequency_of(fixture, "loop"), 500, 1e-3);
}

COST_TEST(expectations_are_not_counts)
{
    estimate_code(fixture, profiled(fixture, "", ", !prof !2"));
    assert_false(cost_of(fixture, "f")->is_profiled);
    assert_near(frequency_of(fixture, "loop"), fixture->settings.unknown_trips);
}

COST_TEST(an_ignored_profile_has_no_effect_and_stays)
{
    fixture->settings.ignore_profile = true;
    StringList methods = cost_method_names(&fixture->arena);
    for (size_t i = 0; i < methods.count; i++) {
        read_module(fixture, profiled(fixture, "", ""));
        double bare = estimate_by(fixture, methods.items[i]);
        read_module(fixture, profiled(fixture, "!prof !0", ", !prof !1"));
        assert_near(estimate_by(fixture, methods.items[i]), bare);
    }
    read_module(fixture, profiled(fixture, "!prof !0", ", !prof !1"));
    estimate_by(fixture, "hierarchical+massPropagation+one");
    fixture->settings.ignore_profile = false;
    estimate_by(fixture, "default");
    assert_within(frequency_of(fixture, "loop"), 500, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_have_odds),
        cmocka_unit_test(a_guard_takes_little_from_the_work_behind_it),
        cmocka_unit_test(failures_are_rare_and_orderly_exits_are_not),
        cmocka_unit_test(library_calls_have_prices),
        cmocka_unit_test(a_virtual_call_goes_to_its_slot_in_live_tables),
        cmocka_unit_test(the_c_library_calls_what_it_is_handed),
        cmocka_unit_test(a_run_starts_in_main_or_else_in_every_export),
        cmocka_unit_test(named_entries_replace_the_roots),
        cmocka_unit_test(recursion_multiplies_once_however_cycles_nest),
        cmocka_unit_test(counts_replace_guesses),
        cmocka_unit_test(expectations_are_not_counts),
        cmocka_unit_test(an_ignored_profile_has_no_effect_and_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
