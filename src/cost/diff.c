/* Blame goes to the function that was edited, which need not be the one whose share grows.
 *
 * So each function is priced for one call, in both versions, with every callee held at its old
 * price. An edit then shows in one place only: moving a call into a loop raises the caller's price,
 * and a new loop in a callee leaves its callers' alone. A callee that only one version has counts
 * as part of its caller, so extracting a function changes nothing but the cost of a call.
 */
#include "cost/diff.h"

#include "cost/diff_reasons.h"
#include "support/hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* How far up the call graph a cause is sought. */
    LONGEST_BLAME_CHAIN = 32,
};

/* The growth of one call that makes a regression. Guessed probabilities shift whenever blocks do,
 * so it must be large unless the function visibly repeats more work. */
static const double LEAST_GROWTH = 0.25;
static const double LEAST_GROWTH_WITH_LOOPS = 0.01;
/* Extracting code also hides what its caller knew, such as the range of a value. */
static const double LEAST_GROWTH_WITH_EXTRACTION = 0.5;
/* Growth that adds this much to the total is listed even if it is small for its function. */
static const double NOTABLE_SHARE = 0.02;
/* Passing arguments, the call and the return: what extracting a function may add. */
static const double CALL_OVERHEAD = 20;
/* Keeps products along any chain of calls finite. */
static const double HIGHEST_PRICE = 1e100;

/* Of one call to a function. */
typedef struct {
    double own;      /* its code and that of the functions that it absorbs */
    double held;     /* the same, and its other callees at their old prices */
    double overhead; /* of the calls that it absorbs */
} CallPrice;

typedef struct {
    Arena *arena;
    Arena scratch;
    Matching matching;
    double old_total;
    double *old_prices; /* with all callees */
    CallPrice *before;
    CallPrice *after;
    /* For each function of the new version: */
    uint32_t *regression_of; /* a place in the result, or NO_INDEX */
    bool *is_edited;
    Findings *findings;
    double *gains; /* of one call; negative unless it is a regression */
    CostDiff result;
} Differ;

static uint32_t *no_indices(Arena *arena, size_t count)
{
    uint32_t *indices = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        indices[i] = NO_INDEX;
    return indices;
}

/* Callees come before their callers, except within recursion. */
static IndexList callees_first(Arena *arena, const Version *version)
{
    IndexList order = {0};
    IndexList stack = {0};
    uint32_t *next_call = no_indices(arena, version->count);
    for (uint32_t root = 0; root < version->count; root++) {
        if (next_call[root] != NO_INDEX)
            continue;
        next_call[root] = 0;
        VECTOR_PUSH(arena, &stack, root);
        while (stack.count) {
            uint32_t top = stack.items[stack.count - 1];
            if (next_call[top] == version->functions[top].callees.count) {
                VECTOR_PUSH(arena, &order, top);
                stack.count--;
                continue;
            }
            uint32_t callee = version->functions[top].callees.items[next_call[top]++].callee;
            if (callee != NO_INDEX && next_call[callee] == NO_INDEX) {
                next_call[callee] = 0;
                VECTOR_PUSH(arena, &stack, callee);
            }
        }
    }
    return order;
}

static double *count_incoming_calls(Arena *arena, const Version *version)
{
    double *incoming = ARENA_NEW(arena, double, version->count);
    for (size_t i = 0; i < version->count; i++) {
        const DigestFunction *caller = &version->functions[i];
        for (size_t j = 0; j < caller->callees.count; j++)
            if (caller->callees.items[j].callee != NO_INDEX)
                incoming[caller->callees.items[j].callee] +=
                    caller->calls * caller->callees.items[j].frequency;
    }
    return incoming;
}

static double *price_with_callees(Arena *arena, const Version *version, IndexList order)
{
    double *prices = ARENA_NEW(arena, double, version->count);
    const double *incoming = count_incoming_calls(arena, version);
    for (size_t i = 0; i < order.count; i++) {
        uint32_t index = order.items[i];
        const DigestFunction *function = &version->functions[index];
        double price = function->cost_per_call;
        for (size_t j = 0; j < function->callees.count; j++)
            if (function->callees.items[j].callee != NO_INDEX)
                price += function->callees.items[j].frequency *
                         prices[function->callees.items[j].callee];
        /* Where the estimate has bounded the calls, each is worth that much less. */
        if (incoming[index] > function->calls)
            price *= function->calls / incoming[index];
        prices[index] = fmin(price, HIGHEST_PRICE);
    }
    return prices;
}

static CallPrice *price_calls(Differ *differ, const Version *version, IndexList order)
{
    CallPrice *prices = ARENA_NEW(&differ->scratch, CallPrice, version->count);
    for (size_t i = 0; i < order.count; i++) {
        const DigestFunction *function = &version->functions[order.items[i]];
        CallPrice price = {function->cost_per_call, function->cost_per_call, 0};
        for (size_t j = 0; j < function->callees.count; j++) {
            const DigestCall *call = &function->callees.items[j];
            if (call->callee == NO_INDEX)
                continue;
            const CallPrice *callee = &prices[call->callee];
            if (diff_absorbs(version, call)) {
                price.own += call->frequency * callee->own;
                price.overhead += call->frequency * (CALL_OVERHEAD + callee->overhead);
            }
            price.held +=
                call->frequency * (version->partners[call->callee] == NO_INDEX
                                       ? callee->held
                                       : differ->old_prices[diff_old_place(version, call->callee)]);
        }
        prices[order.items[i]] =
            (CallPrice){fmin(price.own, HIGHEST_PRICE), fmin(price.held, HIGHEST_PRICE),
                        fmin(price.overhead, HIGHEST_PRICE)};
    }
    return prices;
}

/* Fingerprints leave out which of the module's functions are called. */
static uint64_t hash_callees(const Version *version, uint32_t caller)
{
    const DigestFunction *function = &version->functions[caller];
    uint64_t hash = 0;
    for (size_t i = 0; i < function->callees.count; i++) {
        const DigestCall *call = &function->callees.items[i];
        if (call->callee != NO_INDEX && !call->is_indirect)
            hash += hash_add(call->depth, diff_old_place(version, call->callee));
    }
    return hash;
}

static const DigestFunction *old_function(const Differ *differ, uint32_t function)
{
    uint32_t partner = differ->matching.after.partners[function];
    return partner == NO_INDEX ? NULL : &differ->matching.before.functions[partner];
}

static bool find_edit(const Differ *differ, uint32_t function)
{
    const Matching *matching = &differ->matching;
    const DigestFunction *old = old_function(differ, function);
    return old && (old->fingerprint != matching->after.functions[function].fingerprint ||
                   hash_callees(&matching->after, function) !=
                       hash_callees(&matching->before, matching->after.partners[function]));
}

static Regression *blame(Differ *differ, uint32_t function, double added_cost, double growth)
{
    if (differ->regression_of[function] == NO_INDEX) {
        differ->regression_of[function] = (uint32_t)differ->result.regressions.count;
        VECTOR_PUSH(differ->arena, &differ->result.regressions,
                    (Regression){.function = &differ->matching.after.functions[function],
                                 .before = old_function(differ, function)});
    }
    Regression *regression = &differ->result.regressions.items[differ->regression_of[function]];
    regression->added_cost += added_cost;
    regression->growth = fmax(regression->growth, growth);
    return regression;
}

static bool has_bounds_from_callers(const DigestFunction *function)
{
    for (size_t i = 0; i < function->loops.count; i++)
        if (function->loops.items[i].source == TRIPS_FROM_CALLERS)
            return true;
    return false;
}

/* For each function, the edited one that calls it most, or NO_INDEX. */
static uint32_t *find_edited_callers(Differ *differ)
{
    const Version *version = &differ->matching.after;
    uint32_t *callers = no_indices(&differ->scratch, version->count);
    double *most_calls = ARENA_NEW(&differ->scratch, double, version->count);
    for (uint32_t i = 0; i < version->count; i++) {
        const DigestFunction *caller = &version->functions[i];
        for (size_t j = 0; differ->is_edited[i] && j < caller->callees.count; j++) {
            const DigestCall *call = &caller->callees.items[j];
            double calls = caller->calls * call->frequency;
            if (call->callee != NO_INDEX && calls >= most_calls[call->callee]) {
                most_calls[call->callee] = calls;
                callers[call->callee] = i;
            }
        }
    }
    return callers;
}

/* An unchanged loop that runs longer has been given another bound by the nearest edited caller. */
static uint32_t find_culprit(const Differ *differ, const uint32_t *edited_callers,
                             uint32_t function)
{
    const DigestFunction *functions = differ->matching.after.functions;
    if (differ->is_edited[function] || (!has_bounds_from_callers(&functions[function]) &&
                                        !has_bounds_from_callers(old_function(differ, function))))
        return function;
    uint32_t at = function;
    for (unsigned step = 0; step < LONGEST_BLAME_CHAIN && at != NO_INDEX; step++) {
        if (edited_callers[at] != NO_INDEX)
            return edited_callers[at];
        at = functions[at].main_caller;
    }
    return function;
}

/* How much dearer one call to a matched function has become, or a negative number if that is no
 * regression. */
static double clear_gain(const Differ *differ, uint32_t index, const Findings *findings)
{
    CallPrice before = differ->before[differ->matching.after.partners[index]];
    CallPrice after = differ->after[index];
    double own_gain = after.own - before.own;
    double gain = differ->is_edited[index] ? after.held - before.held : own_gain;
    if (!findings->lost_callee) {
        /* Whatever the edit did to the guesses about the rest of the function. */
        if (findings->has_looped_call)
            return fmax(fmax(gain, own_gain), findings->looped_calls);
        /* More loops at less cost are the vectorizer's. */
        if (findings->has_more_loops &&
            fmax(gain, own_gain) >= LEAST_GROWTH_WITH_LOOPS * before.own)
            return fmax(gain, own_gain);
    }
    bool is_extraction = after.overhead > before.overhead;
    double net_gain = gain - (is_extraction ? after.overhead - before.overhead : 0);
    double least = is_extraction ? LEAST_GROWTH_WITH_EXTRACTION : LEAST_GROWTH;
    bool is_notable = net_gain * differ->matching.after.functions[index].calls >
                      NOTABLE_SHARE * differ->old_total;
    return is_notable || net_gain >= least * fmax(before.held, 1) ? gain : -1;
}

static void examine(Differ *differ, uint32_t index)
{
    uint32_t partner = differ->matching.after.partners[index];
    differ->gains[index] = -1;
    if (partner == NO_INDEX ||
        (!differ->is_edited[index] &&
         differ->after[index].own <= differ->before[partner].own * (1 + LEAST_GROWTH_WITH_LOOPS)))
        return;
    differ->findings[index] =
        diff_find_reasons(differ->arena, &differ->matching, index, differ->old_prices);
    differ->gains[index] = clear_gain(differ, index, &differ->findings[index]);
}

/* `origin` is the regression that the function has inlined, or NO_INDEX. */
static void judge(Differ *differ, const uint32_t *edited_callers, uint32_t index, uint32_t origin)
{
    Arena *arena = differ->arena;
    const DigestFunction *function = &differ->matching.after.functions[index];
    const char *name = digest_brief_name(arena, function->name);
    double gain = differ->gains[index];
    if (origin != NO_INDEX) {
        Regression *regression = blame(differ, origin, gain * function->calls, 0);
        VECTOR_PUSH(arena, &regression->reasons,
                    arena_format(arena, "the same where it is inlined into %s", name));
        return;
    }
    double old_price = differ->before[differ->matching.after.partners[index]].held;
    StringList sentences = differ->findings[index].sentences;
    if (!sentences.count)
        VECTOR_PUSH(arena, &sentences,
                    arena_format(arena, "more work in each call: %.4g instead of %.4g",
                                 old_price + gain, old_price));
    uint32_t culprit = find_culprit(differ, edited_callers, index);
    Regression *regression =
        blame(differ, culprit, gain * function->calls, gain / fmax(old_price, 1));
    for (size_t i = 0; i < sentences.count; i++)
        VECTOR_PUSH(arena, &regression->reasons,
                    culprit == index ? sentences.items[i]
                                     : arena_format(arena, "its arguments give %s %s", name,
                                                    sentences.items[i]));
}

/* Those with findings of their own come first, so that their inlined copies can join them. */
static void judge_matched_functions(Differ *differ)
{
    const Version *version = &differ->matching.after;
    const uint32_t *edited_callers = find_edited_callers(differ);
    Map by_name = {0};
    for (uint32_t i = 0; i < version->count; i++) {
        examine(differ, i);
        if (differ->gains[i] < 0 || differ->findings[i].inlined_from)
            continue;
        judge(differ, edited_callers, i, NO_INDEX);
        if (differ->is_edited[i])
            map_put(&differ->scratch, &by_name, hash_string(0, version->functions[i].name), i);
    }
    for (uint32_t i = 0; i < version->count; i++) {
        const char *origin = differ->findings[i].inlined_from;
        if (differ->gains[i] >= 0 && origin)
            judge(differ, edited_callers, i, map_get(&by_name, hash_string(0, origin)));
    }
}

/* A new function is judged with its callers, unless it has none that names it. */
static void judge_new_functions(Differ *differ)
{
    const Version *version = &differ->matching.after;
    bool *is_absorbed = ARENA_NEW(&differ->scratch, bool, version->count);
    for (size_t i = 0; i < version->count; i++) {
        const DigestFunction *caller = &version->functions[i];
        for (size_t j = 0; j < caller->callees.count; j++)
            if (diff_absorbs(version, &caller->callees.items[j]) &&
                caller->callees.items[j].callee != i)
                is_absorbed[caller->callees.items[j].callee] = true;
    }
    for (uint32_t i = 0; i < version->count; i++) {
        double added_cost = version->functions[i].calls * differ->after[i].held;
        if (version->partners[i] != NO_INDEX || is_absorbed[i] ||
            added_cost <= NOTABLE_SHARE * differ->old_total)
            continue;
        Regression *regression = blame(differ, i, added_cost, 0);
        VECTOR_PUSH(differ->arena, &regression->reasons, "a new function");
    }
}

/* For each function, the caller whose calls to it grew most, or NO_INDEX. */
static uint32_t *find_busier_callers(Differ *differ)
{
    const Version *version = &differ->matching.after;
    uint32_t *callers = no_indices(&differ->scratch, version->count);
    double *most_gained = ARENA_NEW(&differ->scratch, double, version->count);
    /* Valid for the callee's old place while `old_caller` there names the present caller. */
    double *old_calls = ARENA_NEW(&differ->scratch, double, differ->matching.before.count);
    uint32_t *old_caller = no_indices(&differ->scratch, differ->matching.before.count);
    for (uint32_t i = 0; i < version->count; i++) {
        const DigestFunction *old = old_function(differ, i);
        for (size_t j = 0; old && j < old->callees.count; j++) {
            const DigestCall *call = &old->callees.items[j];
            if (call->callee != NO_INDEX) {
                old_calls[call->callee] = old->calls * call->frequency;
                old_caller[call->callee] = i;
            }
        }
        const DigestFunction *caller = &version->functions[i];
        for (size_t j = 0; j < caller->callees.count; j++) {
            const DigestCall *call = &caller->callees.items[j];
            if (call->callee == NO_INDEX || call->callee == i)
                continue;
            uint32_t partner = version->partners[call->callee];
            double gained = caller->calls * call->frequency;
            if (partner != NO_INDEX && old_caller[partner] == i)
                gained -= old_calls[partner];
            if (gained > most_gained[call->callee]) {
                most_gained[call->callee] = gained;
                callers[call->callee] = i;
            }
        }
    }
    return callers;
}

static void find_consequences(Differ *differ)
{
    const Version *version = &differ->matching.after;
    const uint32_t *callers = find_busier_callers(differ);
    for (uint32_t i = 0; i < version->count; i++) {
        const DigestFunction *function = &version->functions[i];
        const DigestFunction *old = old_function(differ, i);
        if (!old || callers[i] == NO_INDEX || differ->regression_of[i] != NO_INDEX ||
            function->calls <= old->calls * (1 + LEAST_GROWTH) || function->cost <= old->cost)
            continue;
        Consequence consequence = {function, old, &version->functions[callers[i]], NULL};
        uint32_t at = callers[i];
        for (unsigned step = 0; step < LONGEST_BLAME_CHAIN && at != NO_INDEX && !consequence.cause;
             step++, at = callers[at])
            if (differ->regression_of[at] != NO_INDEX)
                consequence.cause = &version->functions[at];
        VECTOR_PUSH(differ->arena, &differ->result.consequences, consequence);
    }
}

/* Ties keep the digest's order, in whose array the functions lie. */
static int compare_regressions(const void *left, const void *right)
{
    const Regression *a = left;
    const Regression *b = right;
    if (a->added_cost != b->added_cost)
        return COMPARE(b->added_cost, a->added_cost);
    return a->growth != b->growth ? COMPARE(b->growth, a->growth)
                                  : COMPARE(a->function, b->function);
}

static int compare_consequences(const void *left, const void *right)
{
    const Consequence *a = left;
    const Consequence *b = right;
    int order = COMPARE(b->function->cost - b->before->cost, a->function->cost - a->before->cost);
    return order ? order : COMPARE(a->function, b->function);
}

/* Rounded, so that the order of a sum does not count as a change. */
static double percent_change(double before, double after)
{
    static const double STEPS_PER_PERCENT = 1e6;
    if (before == 0)
        return after > 0 ? 100 : 0;
    double steps = round(fmin(100 * (after - before) / before, HIGHEST_PRICE) * STEPS_PER_PERCENT);
    return steps == 0 ? 0 : steps / STEPS_PER_PERCENT;
}

CostDiff diff_compare(Arena *arena, const Digest *before, const Digest *after)
{
    Differ differ = {.arena = arena,
                     .old_total = before->total,
                     .result = {.old_total = before->total,
                                .new_total = after->total,
                                .change_percent = percent_change(before->total, after->total)}};
    Arena *scratch = &differ.scratch;
    differ.matching = diff_match(scratch, before, after);
    const Version *old = &differ.matching.before;
    const Version *new = &differ.matching.after;
    IndexList old_order = callees_first(scratch, old);
    differ.old_prices = price_with_callees(scratch, old, old_order);
    differ.before = price_calls(&differ, old, old_order);
    differ.after = price_calls(&differ, new, callees_first(scratch, new));
    differ.regression_of = no_indices(scratch, new->count);
    differ.findings = ARENA_NEW(scratch, Findings, new->count);
    differ.gains = ARENA_NEW(scratch, double, new->count);
    differ.is_edited = ARENA_NEW(scratch, bool, new->count);
    for (uint32_t i = 0; i < new->count; i++)
        differ.is_edited[i] = find_edit(&differ, i);

    judge_matched_functions(&differ);
    judge_new_functions(&differ);
    find_consequences(&differ);
    arena_release(scratch);

    CostDiff result = differ.result;
    if (result.regressions.count)
        qsort(result.regressions.items, result.regressions.count, sizeof(Regression),
              compare_regressions);
    if (result.consequences.count)
        qsort(result.consequences.items, result.consequences.count, sizeof(Consequence),
              compare_consequences);
    return result;
}
