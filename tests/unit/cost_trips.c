/* The default method's trip counts, which must not depend on the form that a loop is in. */
#include "cost_fixture.h"

static const double TRIPS = 64;

static const LoopCost *first_loop(const Fixture *fixture)
{
    return &cost_of(fixture, "f")->loops.items[0];
}

/* Calls @body for i = start, start + step and so on, while the test of `next` holds. */
static const char *counted(Fixture *fixture, const char *setup, const char *start, int step,
                           const char *test)
{
    fixture->settings.unknown_trips = TRIPS;
    return arena_format(&fixture->arena,
                        "define internal void @body() { ret void }\n"
                        "define internal void @f(i64 %%n) {\n"
                        "entry: %s br label %%loop\n"
                        "loop: %%i = phi i64 [%s, %%entry], [%%next, %%loop]\n"
                        "  call void @body() %%next = add i64 %%i, %d\n"
                        "  %%more = %s br i1 %%more, label %%loop, label %%done\n"
                        "done: ret void\n"
                        "}\n",
                        setup, start, step, test);
}

static void estimate_called(Fixture *fixture, const char *code, const char *calls)
{
    estimate_code(fixture,
                  arena_format(&fixture->arena, "%s define void @main(i64 %%n) { %s ret void }\n",
                               code, calls));
}

static double trips_of(Fixture *fixture, const char *setup, const char *start, int step,
                       const char *test)
{
    estimate_called(fixture, counted(fixture, setup, start, step, test), "call void @f(i64 %n)");
    assert_near(calls_of(fixture, "body"), first_loop(fixture)->trips);
    return first_loop(fixture)->trips;
}

COST_TEST(constant_counts_are_exact)
{
    assert_near(trips_of(fixture, "", "0", 1, "icmp slt i64 %next, 1000"), 1000);
    assert_int_equal(first_loop(fixture)->source, TRIPS_CONSTANT);
    assert_near(fixture->estimate.scale, 1);
    assert_near(trips_of(fixture, "", "0", 1, "icmp sle i64 %next, 10"), 11);
    assert_near(trips_of(fixture, "", "0", 3, "icmp ult i64 %next, 10"), 4);
    assert_near(trips_of(fixture, "", "0", 1, "icmp ult i64 %i, 10"), 11);
    assert_near(trips_of(fixture, "", "20", -2, "icmp ne i64 %next, 0"), 10);
    assert_near(trips_of(fixture, "", "0", 1, "icmp sgt i64 5, %next"), 5);
    assert_near(trips_of(fixture, "%end = add i64 %n, 7", "%n", 1, "icmp ne i64 %next, %end"), 7);
}

COST_TEST(an_unknown_count_is_the_assumption)
{
    assert_near(trips_of(fixture, "", "0", 1, "icmp slt i64 %next, %n"), TRIPS);
    assert_int_equal(first_loop(fixture)->source, TRIPS_GUESSED);
    assert_near(trips_of(fixture, "", "0", 4, "icmp slt i64 %next, %n"), TRIPS);
}

COST_TEST(constants_are_passed_down)
{
    const char *code =
        counted(fixture, "%half = lshr i64 %n, 1", "0", 1, "icmp ult i64 %next, %half");
    estimate_called(fixture, code, "call void @f(i64 600)");
    assert_near(first_loop(fixture)->trips, 300);
    assert_int_equal(first_loop(fixture)->source, TRIPS_FROM_CALLERS);

    /* As if each call had been inlined. */
    estimate_called(fixture, code,
                    "call void @f(i64 600) call void @f(i64 20) call void @f(i64 %n)");
    assert_near(calls_of(fixture, "body"), 300 + 10 + TRIPS);

    code = arena_format(&fixture->arena,
                        "%s define internal void @by_reference(ptr %%p) {\n"
                        "  %%k = load i64, ptr %%p  call void @f(i64 %%k) ret void }\n",
                        code);
    estimate_called(fixture, code,
                    "%s = alloca i64  store i64 18, ptr %s  call void @by_reference(ptr %s)");
    assert_near(first_loop(fixture)->trips, 9);
}

COST_TEST(unrolled_loops_share_the_iterations)
{
    assert_near(trips_of(fixture, "%most = and i64 %n, -4", "0", 4, "icmp ne i64 %next, %most"),
                TRIPS / 4);
    assert_true(trips_of(fixture, "%rest = and i64 %n, 3", "0", 1, "icmp ne i64 %next, %rest") < 4);
}

COST_TEST(vector_and_peeled_loops_share_the_iterations)
{
    fixture->settings.unknown_trips = TRIPS;
    estimate_code(fixture, "define void @f(i64 %n, i1 %few) {\n"
                           "entry: br i1 %few, label %resume, label %vector\n"
                           "vector: %i = phi i64 [0, %entry], [%i8, %vector]\n"
                           "  %i8 = add i64 %i, 8  %a = icmp eq i64 %i8, %n\n"
                           "  br i1 %a, label %resume, label %vector, !llvm.loop !0\n"
                           "resume: %from = phi i64 [0, %entry], [%n, %vector] br label %scalar\n"
                           "scalar: %j = phi i64 [%from, %resume], [%j1, %scalar]\n"
                           "  %j1 = add i64 %j, 1  %b = icmp eq i64 %j1, %n\n"
                           "  br i1 %b, label %peeled, label %scalar, !llvm.loop !1\n"
                           "peeled: br i1 %few, label %peeled, label %done, !llvm.loop !3\n"
                           "done: ret void\n"
                           "}\n"
                           "!0 = distinct !{!0, !2}\n"
                           "!1 = distinct !{!1, !2}\n"
                           "!2 = !{!\"llvm.loop.isvectorized\", i32 1}\n"
                           "!3 = distinct !{!3, !{!\"llvm.loop.peeled.count\", i32 2}}\n");
    assert_near(first_loop(fixture)->trips, TRIPS / 8);
    assert_true(frequency_of(fixture, "scalar") < 8);
    assert_near(frequency_of(fixture, "peeled"), TRIPS - 2);
}

/* As clang writes two loops over one variable at -O0. */
static const char ON_THE_STACK[] =
    "declare void @puts()\n"
    "define void @f(i32 %n) {\n"
    "entry: %i = alloca i32  store i32 2, ptr %i  br label %head\n"
    "head: %a = load i32, ptr %i  %c = icmp slt i32 %a, 12  br i1 %c, label %body, label %next\n"
    "body: %b = load i32, ptr %i  %b1 = add i32 %b, 1  store i32 %b1, ptr %i  br label %head\n"
    "next: store i32 0, ptr %i  br label %head2\n"
    "head2: %d = load i32, ptr %i  %e = icmp slt i32 %d, %n  br i1 %e, label %body2, label %done\n"
    "body2: call void @puts()\n"
    "  %g = load i32, ptr %i  %g1 = add i32 %g, 1  store i32 %g1, ptr %i  br label %head2\n"
    "done: ret void\n"
    "}\n";

COST_TEST(loops_tested_at_the_top_run_their_bodies_as_often)
{
    fixture->settings.unknown_trips = 5;
    fixture->settings.external_call = 10;
    read_module(fixture, ON_THE_STACK);
    estimate_by(fixture, "default");
    assert_near(frequency_of(fixture, "head"), 11);
    assert_near(frequency_of(fixture, "body"), 10);
    assert_near(frequency_of(fixture, "done"), 1);
    assert_within(frequency_of(fixture, "body2"), 5, 0.5);
}

COST_TEST(more_exits_do_not_shorten_a_loop)
{
    fixture->settings.unknown_trips = TRIPS;
    estimate_code(fixture, "define void @f(i1 %a, i1 %b) {\n"
                           "entry: br label %head\n"
                           "head: %i = phi i32 [0, %entry], [%next, %latch]\n"
                           "  br i1 %a, label %done, label %middle\n"
                           "middle: br i1 %b, label %done, label %latch\n"
                           "latch: %next = add i32 %i, 1  %c = icmp slt i32 %next, 1000000\n"
                           "  br i1 %c, label %head, label %done\n"
                           "done: ret void\n"
                           "}\n");
    /* The million is only a limit. */
    assert_within(first_loop(fixture)->trips, TRIPS, 1 / TRIPS);
}

COST_TEST(a_loop_that_repeats_only_on_an_exception_runs_once)
{
    estimate_code(fixture, "declare void @g()\n"
                           "declare i32 @personality(...)\n"
                           "define void @f() personality ptr @personality {\n"
                           "entry: br label %try\n"
                           "try: invoke void @g() to label %done unwind label %pad\n"
                           "pad: %e = landingpad i8 catch ptr null  br label %try\n"
                           "done: ret void\n"
                           "}\n");
    assert_near(first_loop(fixture)->trips, 1);
}

COST_TEST(a_deeper_nest_costs_more_but_not_exponentially)
{
    const char *code = "define internal void @f0(i1 %a) { ret void }\n";
    double previous = 0;
    for (int depth = 1; depth <= 8; depth++) {
        code = arena_format(&fixture->arena,
                            "%s define internal void @f%d(i1 %%a) {\n"
                            "entry: br label %%loop\n"
                            "loop: call void @f%d(i1 %%a) br i1 %%a, label %%loop, label %%done\n"
                            "done: ret void }\n",
                            code, depth, depth - 1);
        estimate_called(fixture, code,
                        arena_format(&fixture->arena, "call void @f%d(i1 0)", depth));
        assert_true(fixture->estimate.total > 1.9 * previous);
        assert_true(depth < 6 || fixture->estimate.total < 3 * previous);
        previous = fixture->estimate.total;
    }
    assert_true(fixture->estimate.scale <= 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constant_counts_are_exact),
        cmocka_unit_test(an_unknown_count_is_the_assumption),
        cmocka_unit_test(constants_are_passed_down),
        cmocka_unit_test(unrolled_loops_share_the_iterations),
        cmocka_unit_test(vector_and_peeled_loops_share_the_iterations),
        cmocka_unit_test(loops_tested_at_the_top_run_their_bodies_as_often),
        cmocka_unit_test(more_exits_do_not_shorten_a_loop),
        cmocka_unit_test(a_loop_that_repeats_only_on_an_exception_runs_once),
        cmocka_unit_test(a_deeper_nest_costs_more_but_not_exponentially),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
