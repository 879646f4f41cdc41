/* What must hold of every estimate, on seeded random modules and on extreme ones. */
#include "cost_fixture.h"

#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEEDS = 60,
    FUNCTIONS = 5,
    MOST_BLOCKS = 14,
    VERY_DEEP = 20000,
};

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} Text;

static void text_open(Text *text)
{
    text->stream = open_memstream(&text->bytes, &text->size);
    assert_non_null(text->stream);
}

static void text_read(Text *text, Fixture *fixture)
{
    fclose(text->stream);
    read_module(fixture, text->bytes);
    free(text->bytes);
}

static unsigned draw(uint64_t *seed, unsigned limit)
{
    *seed = hash_add(*seed, 1);
    return (unsigned)(*seed >> 33) % limit;
}

/* Any graph at all, so irreducible, endless and unreachable parts are common. */
static void write_function(FILE *out, uint64_t seed, unsigned number)
{
    unsigned count = 2 + draw(&seed, MOST_BLOCKS);
    fprintf(out, "define void @f%u(i32 %%n, ptr %%p) {\n%%i = alloca i32 br label %%b0\n", number);
    for (unsigned block = 0; block < count; block++) {
        fprintf(out, "b%u: %%v%u = load i32, ptr %%i\n", block, block);
        unsigned content = draw(&seed, 8);
        if (content == 0)
            fprintf(out, "call void @f%u(i32 %u, ptr %%i)\n", draw(&seed, FUNCTIONS), block);
        else if (content == 1)
            fprintf(out, "store ptr @f%u, ptr %%p call void %%p(i32 %%n, ptr %%p)\n", number);
        else if (content == 2)
            fprintf(out, "store i32 %u, ptr %%i\n", draw(&seed, 9));
        else if (content == 3)
            fprintf(out, "%%w%u = add i32 %%v%u, 1 store i32 %%w%u, ptr %%i\n", block, block,
                    block);
        unsigned next = MIN(block + 1, count - 1);
        unsigned far = draw(&seed, count);
        unsigned ending = block == count - 1 ? 0 : draw(&seed, 12);
        if (ending <= 1)
            fputs(ending ? "unreachable\n" : "ret void\n", out);
        else if (ending <= 3)
            fprintf(out, "br label %%b%u\n", far);
        else if (ending == 4)
            fprintf(out, "switch i32 %%n, label %%b%u [i32 1, label %%b%u i32 2, label %%b%u]\n",
                    next, far, draw(&seed, count));
        else
            fprintf(out, "%%c%u = icmp slt i32 %%v%u, 20 br i1 %%c%u, label %%b%u, label %%b%u\n",
                    block, block, block, next, far);
    }
    fputs("}\n", out);
}

static void read_random(Fixture *fixture, uint64_t seed, bool backwards)
{
    Text text;
    text_open(&text);
    fputs("define void @main(i32 %n, ptr %p) { call void @f0(i32 %n, ptr %p) ret void }\n",
          text.stream);
    for (unsigned i = 0; i < FUNCTIONS; i++) {
        unsigned number = backwards ? FUNCTIONS - 1 - i : i;
        write_function(text.stream, hash_add(seed, number), number);
    }
    text_read(&text, fixture);
}

static void assert_sane(double figure)
{
    assert_true(isfinite(figure) && figure >= 0);
}

static unsigned slots_of(const BlockCost *block)
{
    return LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block->block));
}

static void check_function(const FunctionCost *function)
{
    double cost = 0;
    for (size_t i = 0; i < function->blocks.count; i++) {
        const BlockCost *block = &function->blocks.items[i];
        assert_sane(block->frequency);
        assert_sane(block->price);
        cost += function->calls * block->frequency * block->price;
        double sum = 0;
        for (unsigned slot = 0; slot < slots_of(block); slot++) {
            assert_sane(block->probabilities[slot]);
            sum += block->probabilities[slot];
        }
        assert_near(sum, slots_of(block) > 0);
    }
    assert_sane(function->calls);
    assert_near(function->blocks.items[0].frequency, 1);
    assert_near(function->cost, cost);
    for (size_t i = 0; i < function->loops.count; i++) {
        const LoopCost *loop = &function->loops.items[i];
        assert_sane(loop->trips);
        assert_true(loop->parent == NO_INDEX || loop->parent < i);
        assert_true(loop->cost <= function->cost * (1 + 1e-9));
    }
    for (size_t i = 0; i < function->sites.count; i++)
        assert_sane(function->sites.items[i].frequency);
}

static void check_method(Fixture *fixture, const char *method)
{
    assert_sane(estimate_by(fixture, method));
    assert_true(fixture->estimate.scale > 0 && fixture->estimate.scale <= 1);
    double total = 0;
    for (size_t i = 0; i < fixture->estimate.functions.count; i++) {
        check_function(&fixture->estimate.functions.items[i]);
        total += fixture->estimate.functions.items[i].cost;
    }
    assert_near(fixture->estimate.total, total);
}

static void check_every_method(Fixture *fixture)
{
    StringList methods = cost_method_names(&fixture->arena);
    char *before = LLVMPrintModuleToString(fixture->module);
    for (size_t i = 0; i < methods.count; i++)
        check_method(fixture, methods.items[i]);
    char *after = LLVMPrintModuleToString(fixture->module);
    assert_string_equal(before, after);
    LLVMDisposeMessage(before);
    LLVMDisposeMessage(after);
}

COST_TEST(random_modules_give_sane_figures)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        read_random(fixture, seed, false);
        check_every_method(fixture);
    }
}

static bool is_in_loop(const FunctionCost *function, size_t block, uint32_t loop)
{
    uint32_t at = function->blocks.items[block].loop;
    while (at != NO_INDEX && at != loop)
        at = function->loops.items[at].parent;
    return at == loop;
}

static size_t successor_of(const FunctionCost *function, size_t from, unsigned slot)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(function->blocks.items[from].block);
    size_t to = 0;
    while (function->blocks.items[to].block != LLVMGetSuccessor(terminator, slot))
        to++;
    return to;
}

/* Flow can be conserved at every block only if each loop has one way in and some way out. */
static void classify_loops(const FunctionCost *function, bool *all_end, bool *all_reducible)
{
    *all_end = *all_reducible = true;
    for (uint32_t loop = 0; loop < function->loops.count; loop++) {
        bool ends = false;
        for (size_t from = 0; from < function->blocks.count; from++) {
            for (unsigned slot = 0; slot < slots_of(&function->blocks.items[from]); slot++) {
                size_t to = successor_of(function, from, slot);
                bool was_in = is_in_loop(function, from, loop);
                ends |= was_in && !is_in_loop(function, to, loop);
                *all_reducible &= was_in || !is_in_loop(function, to, loop) ||
                                  to == function->loops.items[loop].header;
            }
        }
        *all_end &= ends;
    }
}

/* Returns whether every block could be checked. */
static bool check_flow(const FunctionCost *function, bool even_if_irreducible)
{
    bool all_end = false;
    bool all_reducible = false;
    classify_loops(function, &all_end, &all_reducible);
    if (!all_end || (!all_reducible && !even_if_irreducible))
        return false;
    double arriving[MOST_BLOCKS + 2] = {1};
    double leaving = 0;
    for (size_t from = 0; from < function->blocks.count; from++) {
        const BlockCost *block = &function->blocks.items[from];
        leaving += slots_of(block) ? 0 : block->frequency;
        for (unsigned slot = 0; slot < slots_of(block); slot++)
            arriving[successor_of(function, from, slot)] +=
                block->frequency * block->probabilities[slot];
    }
    assert_near(leaving, 1);
    for (size_t i = 0; all_reducible && i < function->blocks.count; i++)
        assert_near(function->blocks.items[i].frequency, arriving[i]);
    return all_reducible && function->loops.count;
}

COST_TEST(flow_is_conserved)
{
    const char *methods[] = {"default", "equal+localPropagation+one", "fusion+localPropagation+one",
                             "longest+localPropagation+one"};
    unsigned with_loops = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        read_random(fixture, seed, false);
        for (size_t i = 0; i < COUNT_OF(methods); i++) {
            estimate_by(fixture, methods[i]);
            for (size_t j = 0; j < fixture->estimate.functions.count; j++)
                with_loops += check_flow(&fixture->estimate.functions.items[j], i == 0);
        }
    }
    assert_true(with_loops > SEEDS);
}

COST_TEST(the_order_of_functions_does_not_matter)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        read_random(fixture, seed, false);
        double forwards = estimate_by(fixture, "default");
        read_random(fixture, seed, true);
        assert_within(estimate_by(fixture, "default"), forwards, 0.02);
    }
}

COST_TEST(modules_without_code_cost_nothing)
{
    assert_near(estimate_code(fixture, ""), 0);
    check_every_method(fixture);
    assert_near(estimate_code(fixture, "@x = global i32 0 declare void @main()"), 0);
    check_every_method(fixture);
}

COST_TEST(unusual_control_flow_is_finite)
{
    read_module(
        fixture,
        "declare i32 @__CxxFrameHandler3(...)\n"
        "@chosen = ifunc void (), ptr @resolve\n"
        "define internal ptr @resolve() { ret ptr @spin }\n"
        "define internal void @spin() { br label %l l: call void @spin() br label %l }\n"
        "define void @jumps(ptr %p, i128 %wide) personality ptr @__CxxFrameHandler3 {\n"
        "entry: store ptr blockaddress(@jumps, %a), ptr %p  indirectbr ptr %p, [label %a, label "
        "%b]\n"
        "a: callbr void asm \"\", \"!i\"() to label %b [label %a]\n"
        "b: invoke void @chosen() to label %c unwind label %switch\n"
        "c: %t = icmp slt i128 %wide, 99999999999999999999999  br i1 %t, label %a, label %none\n"
        "none: indirectbr ptr %p, []\n"
        "switch: %s = catchswitch within none [label %pad] unwind to caller\n"
        "pad: %k = catchpad within %s []  catchret from %k to label %b\n"
        "dead: %self = add i32 %self, 1  call void %p(i32 %self)  br label %dead\n"
        "}\n");
    check_every_method(fixture);
    estimate_by(fixture, "default");
    assert_true(calls_of(fixture, "spin") > 1);
}

COST_TEST(absurd_assumptions_are_finite)
{
    const double figures[] = {0, -1, 1e300, INFINITY, NAN};
    read_random(fixture, 1, false);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        CostSettings *settings = &fixture->settings;
        settings->unknown_trips = settings->recursion_factor = settings->external_call = figures[i];
        check_every_method(fixture);
    }
}

COST_TEST(very_deep_calls_and_loops_are_finite)
{
    Text text;
    text_open(&text);
    for (int i = 0; i < VERY_DEEP; i++)
        fprintf(text.stream, "define void @f%d() { call void @f%d() call void @f%d() ret void }\n",
                i, (i + 1) % VERY_DEEP, (i + 1) % VERY_DEEP);
    fputs("define void @main(i1 %a) { call void @f0() br label %h0\n", text.stream);
    for (int i = 0; i < VERY_DEEP; i++)
        fprintf(text.stream, "h%d: br label %%h%d\n", i, i + 1);
    fprintf(text.stream, "h%d: br label %%l%d\n", VERY_DEEP, VERY_DEEP);
    for (int i = VERY_DEEP; i > 0; i--)
        fprintf(text.stream, "l%d: br i1 %%a, label %%h%d, label %%l%d\n", i, i, i - 1);
    fputs("l0: ret void }\n", text.stream);
    text_read(&text, fixture);
    check_method(fixture, "default");
    check_method(fixture, "longest+localPropagation+globalPropagation");
    check_method(fixture, "equal+localNesting+globalNesting");
}

COST_TEST(many_indirect_calls_keep_their_records_few)
{
    const int count = 10 * COST_LISTED_TARGETS;
    Text text;
    text_open(&text);
    for (int i = 0; i < count; i++)
        fprintf(text.stream, "define internal void @f%d() { ret void }\n", i);
    fputs("define void @main(ptr %p) {\n", text.stream);
    for (int i = 0; i < count; i++)
        fprintf(text.stream, "store ptr @f%d, ptr %%p call void %%p()\n", i);
    fputs("ret void }\n", text.stream);
    text_read(&text, fixture);
    estimate_by(fixture, "default");
    assert_near(calls_of(fixture, "f7"), 1);
    assert_true(cost_of(fixture, "main")->sites.count <= (size_t)count * 2 * COST_LISTED_TARGETS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_modules_give_sane_figures),
        cmocka_unit_test(flow_is_conserved),
        cmocka_unit_test(the_order_of_functions_does_not_matter),
        cmocka_unit_test(modules_without_code_cost_nothing),
        cmocka_unit_test(unusual_control_flow_is_finite),
        cmocka_unit_test(absurd_assumptions_are_finite),
        cmocka_unit_test(very_deep_calls_and_loops_are_finite),
        cmocka_unit_test(many_indirect_calls_keep_their_records_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
