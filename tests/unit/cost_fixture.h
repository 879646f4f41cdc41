/* Estimates of modules that are written out in a test. */
#ifndef TAILOR_TESTS_COST_FIXTURE_H
#define TAILOR_TESTS_COST_FIXTURE_H

#include "cost/cost.h"

#include "unit.h"
#include "llvm/module.h"

#include <llvm-c/Core.h>
#include <math.h>

typedef struct {
    Arena arena;
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetMachineRef machine; /* NULL unless a test sets it */
    CostSettings settings;
    CostEstimate estimate;
} Fixture;

/* Defines a test whose body has `fixture`. */
#define COST_TEST(name)                                                                            \
    static void name##_body(Fixture *fixture);                                                     \
    TEST(name)                                                                                     \
    {                                                                                              \
        Fixture fixture = {.context = LLVMContextCreate(), .settings = cost_default_settings()};   \
        name##_body(&fixture);                                                                     \
        LLVMContextDispose(fixture.context);                                                       \
        arena_release(&fixture.arena);                                                             \
    }                                                                                              \
    static void name##_body(Fixture *fixture)

#define assert_within(actual, expected, share)                                                     \
    do {                                                                                           \
        double actual_ = (actual);                                                                 \
        double expected_ = (expected);                                                             \
        if (!(fabs(actual_ - expected_) <= (share) * fabs(expected_)))                             \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_);                         \
    } while (0)
#define assert_near(actual, expected) assert_within(actual, expected, 1e-6)

static inline void read_module(Fixture *fixture, const char *code)
{
    if (fixture->module)
        LLVMDisposeModule(fixture->module);
    BridgeRead read = bridge_module_read(fixture->context, "test", code, strlen(code));
    if (read.status != BRIDGE_READ_OK)
        fail_msg("line %u: %s", read.line, read.message);
    fixture->module = read.module;
}

static inline double estimate_by(Fixture *fixture, const char *method)
{
    Error error;
    if (!cost_parse_method(&fixture->settings, method, &error) ||
        !cost_estimate(&fixture->arena, fixture->module, fixture->machine, &fixture->settings,
                       &fixture->estimate, &error))
        fail_msg("%s", error.message);
    return fixture->estimate.total;
}

static inline double estimate_code(Fixture *fixture, const char *code)
{
    read_module(fixture, code);
    return estimate_by(fixture, "default");
}

static inline const FunctionCost *cost_of(const Fixture *fixture, const char *name)
{
    LLVMValueRef function = LLVMGetNamedFunction(fixture->module, name);
    uint32_t place = map_get(&fixture->estimate.index, map_key(function));
    assert_int_not_equal(place, NO_INDEX);
    return &fixture->estimate.functions.items[place];
}

static inline double calls_of(const Fixture *fixture, const char *name)
{
    return cost_of(fixture, name)->calls;
}

/* The first block of that name in any function. */
static inline const BlockCost *block_named(const Fixture *fixture, const char *name)
{
    for (size_t i = 0; i < fixture->estimate.functions.count; i++) {
        const FunctionCost *function = &fixture->estimate.functions.items[i];
        for (size_t j = 0; j < function->blocks.count; j++)
            if (!strcmp(LLVMGetBasicBlockName(function->blocks.items[j].block), name))
                return &function->blocks.items[j];
    }
    fail_msg("no block '%s'", name);
    __builtin_unreachable();
}

static inline double frequency_of(const Fixture *fixture, const char *name)
{
    return block_named(fixture, name)->frequency;
}

static inline double probability_of(const Fixture *fixture, const char *name, unsigned slot)
{
    return block_named(fixture, name)->probabilities[slot];
}

#endif
