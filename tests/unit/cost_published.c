/* The paper's methods, on graphs small enough to work out by hand. */
#include "cost_fixture.h"

#include <llvm-c/Target.h>

/* entry -> head -> {left, right} -> latch -> {head, done} */
static const char LOOP[] = "define void @f(i1 %a, i1 %b) {\n"
                           "entry: br label %head\n"
                           "head: br i1 %a, label %left, label %right\n"
                           "left: br label %latch\n"
                           "right: br label %latch\n"
                           "latch: br i1 %b, label %head, label %done\n"
                           "done: ret void\n"
                           "}\n";

static const char NEST[] = "define void @f(i1 %a, i1 %b) {\n"
                           "entry: br label %outer\n"
                           "outer: br label %inner\n"
                           "inner: br i1 %a, label %inner, label %latch\n"
                           "latch: br i1 %b, label %outer, label %done\n"
                           "done: ret void\n"
                           "}\n";

/* main calls `even` twice; `even` calls `odd` on one side of a branch, and `odd` calls back. */
static const char CYCLE[] = "define void @main(i1 %a) {\n"
                            "  call void @even(i1 %a) call void @even(i1 %a) ret void\n"
                            "}\n"
                            "define internal void @even(i1 %a) {\n"
                            "entry: br i1 %a, label %more, label %done\n"
                            "more: call void @odd(i1 %a) br label %done\n"
                            "done: ret void\n"
                            "}\n"
                            "define internal void @odd(i1 %a) {\n"
                            "  call void @even(i1 %a) call void @leaf() ret void\n"
                            "}\n"
                            "define internal void @leaf() { ret void }\n"
                            "define internal void @dead() { call void @leaf() ret void }\n";

COST_TEST(every_listed_method_parses_to_its_own_name)
{
    StringList names = cost_method_names(&fixture->arena);
    assert_int_equal(names.count, 1 + (3 * 2 + 1) * 3 + 1);
    assert_string_equal(names.items[0], "default");
    Error error;
    for (size_t i = 0; i < names.count; i++) {
        assert_true(cost_parse_method(&fixture->settings, names.items[i], &error));
        assert_string_equal(cost_method_name(&fixture->arena, &fixture->settings), names.items[i]);
    }
    assert_false(cost_parse_method(&fixture->settings, "equal+massPropagation+one", &error));
    assert_contains(error.message, "hierarchical+massPropagation");
    assert_false(cost_parse_method(&fixture->settings, "", &error));
}

COST_TEST(equal_gives_each_slot_a_share)
{
    read_module(fixture, "define void @f(i32 %n) {\n"
                         "entry: switch i32 %n, label %other [i32 1, label %same  i32 2, label "
                         "%same  i32 3, label %same]\n"
                         "same: ret void\n"
                         "other: ret void\n"
                         "}\n");
    estimate_by(fixture, "equal+localPropagation+one");
    assert_near(probability_of(fixture, "entry", 2), 0.25);
    assert_near(frequency_of(fixture, "same"), 0.75);
}

COST_TEST(longest_weighs_paths_by_their_edges)
{
    read_module(fixture, "define void @f(i1 %a) {\n"
                         "entry: br i1 %a, label %far, label %done\n"
                         "far: br label %near\n"
                         "near: br label %done\n"
                         "done: ret void\n"
                         "}\n");
    estimate_by(fixture, "longest+localPropagation+one");
    assert_near(probability_of(fixture, "entry", 0), (2 + 1) / (2 + 1 + 0 + 1.0));

    /* The back edge has the header's length: three edges to `done`. */
    read_module(fixture, LOOP);
    estimate_by(fixture, "longest+localPropagation+one");
    assert_near(probability_of(fixture, "latch", 0), 4 / 5.0);
    assert_near(frequency_of(fixture, "head"), 5);
}

static double fused(Fixture *fixture, const char *test, const char *first, const char *second)
{
    read_module(fixture, arena_format(&fixture->arena,
                                      "declare void @g()\n"
                                      "define void @f(i1 %%a, i32 %%n, i32 %%m, ptr %%p) {\n"
                                      "entry: %%c = %s br i1 %%c, label %%first, label %%second\n"
                                      "first: %s br label %%done\n"
                                      "second: %s br label %%done\n"
                                      "done: ret void\n"
                                      "}\n",
                                      test, first, second));
    estimate_by(fixture, "fusion+localPropagation+one");
    return probability_of(fixture, "entry", 0);
}

COST_TEST(each_fusion_heuristic_has_its_rate)
{
    const char *plain = "icmp slt i32 %n, %m";
    assert_near(fused(fixture, plain, "", ""), 0.5);
    assert_near(fused(fixture, "icmp eq ptr %p, null", "", ""), 1 - 0.60);
    assert_near(fused(fixture, "icmp eq i32 %n, 7", "", ""), 1 - 0.84);
    assert_near(fused(fixture, "icmp ne i32 %n, 7", "", ""), 0.84);
    assert_near(fused(fixture, "icmp slt i32 %n, 0", "", ""), 1 - 0.84);
    assert_near(fused(fixture, "icmp slt i32 0, %n", "", ""), 0.84);
    assert_near(fused(fixture, "icmp slt i32 %n, 7", "", ""), 0.5);
    assert_near(fused(fixture, plain, "call void @g()", ""), 1 - 0.78);
    assert_near(fused(fixture, plain, "call void @g()", "call void @g()"), 0.5);
    assert_near(fused(fixture, plain, "", "store i8 0, ptr %p"), 0.55);
    assert_near(fused(fixture, plain, "%k = add i32 %n, 1", ""), 0.62);
    assert_near(fused(fixture, plain, "ret void unused:", ""), 1 - 0.72);
    assert_near(fused(fixture, plain, "br i1 %a, label %first, label %out out:", ""), 0.75);
    assert_near(
        fused(fixture, plain, "br label %loop loop: br i1 %a, label %loop, label %out out:", ""),
        0.75);
}

COST_TEST(fusion_combines_evidence)
{
    /* Opcode and call both favour the second side, and store the first. */
    double against = 0.84 * 0.78 * 0.45;
    double favouring = 0.16 * 0.22 * 0.55;
    assert_near(fused(fixture, "icmp eq i32 %n, 7", "call void @g()", "store i8 0, ptr %p"),
                favouring / (favouring + against));
}

COST_TEST(fusion_stays_in_loops)
{
    read_module(fixture, LOOP);
    estimate_by(fixture, "fusion+localPropagation+one");
    assert_near(frequency_of(fixture, "head"), 1 / (1 - 0.88));

    read_module(fixture, "define void @f(i1 %a) {\n"
                         "entry: br label %head\n"
                         "head: br i1 %a, label %body, label %after\n"
                         "body: br label %head\n"
                         "after: br label %done\n"
                         "done: ret void\n"
                         "}\n");
    estimate_by(fixture, "fusion+localPropagation+one");
    assert_near(probability_of(fixture, "head", 0), 0.80);
}

COST_TEST(a_side_that_cannot_be_avoided_is_no_evidence)
{
    read_module(fixture, "declare void @g()\n"
                         "define void @f(i1 %a) {\n"
                         "entry: br i1 %a, label %side, label %join\n"
                         "side: br label %join\n"
                         "join: call void @g() br label %done\n"
                         "done: ret void\n"
                         "}\n");
    estimate_by(fixture, "fusion+localPropagation+one");
    assert_near(probability_of(fixture, "entry", 0), 0.5);
}

COST_TEST(local_propagation_multiplies_through_a_nest)
{
    read_module(fixture, NEST);
    estimate_by(fixture, "equal+localPropagation+one");
    assert_near(frequency_of(fixture, "outer"), 2);
    assert_near(frequency_of(fixture, "inner"), 4);
    assert_near(frequency_of(fixture, "done"), 1);
    const LoopCost *inner = &cost_of(fixture, "f")->loops.items[1];
    assert_int_equal(inner->parent, 0);
    assert_int_equal(inner->depth, 2);
    assert_near(inner->trips, 2);
}

COST_TEST(local_propagation_caps_an_endless_loop)
{
    read_module(fixture, "define void @f() { entry: br label %spin spin: br label %spin }");
    estimate_by(fixture, "equal+localPropagation+one");
    assert_near(frequency_of(fixture, "spin"), 1e6);
}

COST_TEST(local_nesting_drops_back_edges_and_multiplies_by_level)
{
    read_module(fixture, NEST);
    estimate_by(fixture, "equal+localNesting+one");
    assert_near(frequency_of(fixture, "outer"), 1 * 2);
    assert_near(frequency_of(fixture, "inner"), 1 * 3);
    assert_near(frequency_of(fixture, "latch"), 0.5 * 2);
    assert_near(frequency_of(fixture, "done"), 0.25 * 1);
}

COST_TEST(llvm_takes_a_back_edge_31_times_in_32)
{
    read_module(fixture, LOOP);
    estimate_by(fixture, "hierarchical+massPropagation+one");
    assert_within(probability_of(fixture, "latch", 0), 31 / 32.0, 1e-3);
    assert_within(frequency_of(fixture, "left"), 16, 1e-2);
}

COST_TEST(global_one_counts_every_function_once)
{
    read_module(fixture, CYCLE);
    estimate_by(fixture, "equal+localPropagation+one");
    assert_near(calls_of(fixture, "even"), 1);
    assert_near(calls_of(fixture, "dead"), 1);
}

COST_TEST(global_propagation_solves_a_cycle)
{
    read_module(fixture, CYCLE);
    estimate_by(fixture, "equal+localPropagation+globalPropagation");
    assert_near(calls_of(fixture, "even"), 2 / (1 - 0.5));
    assert_near(calls_of(fixture, "leaf"), 2);
    assert_near(calls_of(fixture, "dead"), 0);
    assert_true(cost_of(fixture, "odd")->is_recursive);
    assert_false(cost_of(fixture, "leaf")->is_recursive);

    fixture->settings.recursion_factor = 1.5;
    estimate_by(fixture, "equal+localPropagation+globalPropagation");
    assert_near(calls_of(fixture, "even"), 2 * 1.5);
}

COST_TEST(global_nesting_doubles_what_is_in_a_cycle)
{
    read_module(fixture, CYCLE);
    estimate_by(fixture, "equal+localPropagation+globalNesting");
    assert_near(calls_of(fixture, "even"), 2 * 2);
    assert_near(calls_of(fixture, "odd"), 1 * 2);
    assert_near(calls_of(fixture, "leaf"), 1);
}

COST_TEST(an_indirect_invoke_is_shared_by_type)
{
    read_module(fixture, "@table = global [3 x ptr] [ptr @a, ptr @b, ptr @other]\n"
                         "define internal void @a() { ret void }\n"
                         "define internal void @b() { ret void }\n"
                         "define internal i32 @other() { ret i32 0 }\n"
                         "declare i32 @personality(...)\n"
                         "define void @main(ptr %p) personality ptr @personality {\n"
                         "entry: invoke void %p() to label %done unwind label %pad\n"
                         "pad: %e = landingpad i8 cleanup ret void\n"
                         "done: ret void\n"
                         "}\n");
    estimate_by(fixture, "equal+localPropagation+globalPropagation");
    /* Each is also a root. */
    assert_near(calls_of(fixture, "a"), 1 + 0.5);
    assert_near(calls_of(fixture, "other"), 1);
    assert_int_equal(cost_of(fixture, "main")->sites.count, 2);
    assert_true(cost_of(fixture, "main")->sites.items[0].is_indirect);
}

COST_TEST(one_pure_is_the_size_of_the_code)
{
    /* In LLVM's generic model a branch and a return each cost 1. */
    read_module(fixture, NEST);
    assert_near(estimate_by(fixture, "one-pure"), 5);
    assert_near(estimate_by(fixture, "equal+localPropagation+one"), 1 + 2 + 4 + 2 + 1);
}

COST_TEST(prices_come_from_the_target)
{
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMTargetRef target = LLVMGetTargetFromName("x86-64");
    fixture->machine =
        LLVMCreateTargetMachine(target, "x86_64-linux-gnu", "", "", LLVMCodeGenLevelDefault,
                                LLVMRelocDefault, LLVMCodeModelDefault);
    read_module(fixture, "define double @f(double %x) { %y = fdiv double 3.0, %x ret double %y }");
    double unnamed = estimate_by(fixture, "one-pure");
    fixture->settings.price = PRICE_CODE_SIZE;
    double size = estimate_by(fixture, "one-pure");
    fixture->settings.price = PRICE_LATENCY;
    double latency = estimate_by(fixture, "one-pure");
    fixture->settings.price = PRICE_THROUGHPUT;
    double throughput = estimate_by(fixture, "one-pure");
    assert_near(estimate_by(fixture, "default"), throughput);
    LLVMDisposeTargetMachine(fixture->machine);
    assert_near(unnamed, size);
    assert_true(latency > 5 * size && throughput > 5 * size);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_method_parses_to_its_own_name),
        cmocka_unit_test(equal_gives_each_slot_a_share),
        cmocka_unit_test(longest_weighs_paths_by_their_edges),
        cmocka_unit_test(each_fusion_heuristic_has_its_rate),
        cmocka_unit_test(fusion_combines_evidence),
        cmocka_unit_test(fusion_stays_in_loops),
        cmocka_unit_test(a_side_that_cannot_be_avoided_is_no_evidence),
        cmocka_unit_test(local_propagation_multiplies_through_a_nest),
        cmocka_unit_test(local_propagation_caps_an_endless_loop),
        cmocka_unit_test(local_nesting_drops_back_edges_and_multiplies_by_level),
        cmocka_unit_test(llvm_takes_a_back_edge_31_times_in_32),
        cmocka_unit_test(global_one_counts_every_function_once),
        cmocka_unit_test(global_propagation_solves_a_cycle),
        cmocka_unit_test(global_nesting_doubles_what_is_in_a_cycle),
        cmocka_unit_test(an_indirect_invoke_is_shared_by_type),
        cmocka_unit_test(one_pure_is_the_size_of_the_code),
        cmocka_unit_test(prices_come_from_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
