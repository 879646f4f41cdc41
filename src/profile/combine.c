/* Every step commutes: counts are scaled once and summed, labels are chosen by their order, and
 * nothing is dropped until all parts are in.
 *
 * Runs sample a site at different rates, so counts from two of them are first scaled to
 * executions. Otherwise a short run would weigh as much as a long one.
 */
#include "profile/combine.h"

#include "support/hash.h"

#include <stdlib.h>

enum {
    /* Repeated values are folded this often, so that thousands of runs take little memory. */
    RUNS_BETWEEN_FOLDS = 64,
    MASK_BITS = 32,
};

#define SORT(vector, compare)                                                                      \
    do {                                                                                           \
        if ((vector).count)                                                                        \
            qsort((vector).items, (vector).count, sizeof *(vector).items, (compare));              \
    } while (0)

static uint32_t add_runs(uint32_t a, uint32_t b)
{
    return (uint32_t)MIN((uint64_t)a + b, UINT32_MAX);
}

uint64_t count_in_executions(const ProfileSite *site, uint64_t count)
{
    if (!site->samples)
        return 0;
    return (uint64_t)((__uint128_t)MIN(count, site->samples) * site->executions / site->samples);
}

static const char *copy_text(Arena *arena, const char *text)
{
    return text ? arena_string(arena, text, strlen(text)) : NULL;
}

/* Unknown text comes last. */
static int compare_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) : COMPARE(!a, !b);
}

static int compare_values(const ProfileValue *a, const ProfileValue *b)
{
    return a->symbol || b->symbol ? compare_text(a->symbol, b->symbol) : COMPARE(a->bits, b->bits);
}

static int compare_counted_values(const void *left, const void *right)
{
    const ProfileCount *a = left;
    const ProfileCount *b = right;
    return compare_values(&a->value, &b->value);
}

static int rank_counted_values(const void *left, const void *right)
{
    const ProfileCount *a = left;
    const ProfileCount *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : compare_counted_values(a, b);
}

static int compare_combinations(const void *left, const void *right)
{
    const ProfileCombination *a = left;
    const ProfileCombination *b = right;
    int order = COMPARE(b->operands, a->operands);
    for (unsigned i = 0; !order && i < MASK_BITS; i++)
        if (a->operands >> i & 1)
            order = compare_values(&a->values[i], &b->values[i]);
    return order;
}

static int rank_combinations(const void *left, const void *right)
{
    const ProfileCombination *a = left;
    const ProfileCombination *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : compare_combinations(a, b);
}

static int compare_operands(const ProfileOperand *a, const ProfileOperand *b)
{
    if (a->origin != b->origin)
        return COMPARE(a->origin, b->origin);
    if (a->index != b->index)
        return COMPARE(a->index, b->index);
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->width_bits, b->width_bits);
}

/* Two programs can watch different operands at one place of a function that they share. */
static int compare_sites(const void *left, const void *right)
{
    const ProfileSite *a = left;
    const ProfileSite *b = right;
    if (a->anchor != b->anchor)
        return COMPARE(a->anchor, b->anchor);
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    int order = COMPARE(a->operands.count, b->operands.count);
    for (size_t i = 0; !order && i < a->operands.count; i++)
        order = compare_operands(&a->operands.items[i], &b->operands.items[i]);
    return order ? order : compare_text(a->callee, b->callee);
}

static int compare_functions(const void *left, const void *right)
{
    const ProfileFunction *a = left;
    const ProfileFunction *b = right;
    int order = compare_text(a->name, b->name);
    if (!order)
        order = compare_text(a->source, b->source);
    if (!order)
        order = COMPARE(a->body_hash, b->body_hash);
    if (!order)
        order = COMPARE(a->flow_hash, b->flow_hash);
    return order ? order : COMPARE(a->counts.count, b->counts.count);
}

static void fold_values(ProfileOperand *operand)
{
    SORT(operand->values, compare_counted_values);
    ProfileCount *items = operand->values.items;
    size_t kept = 0;
    for (size_t i = 0; i < operand->values.count; i++) {
        if (kept && compare_counted_values(&items[kept - 1], &items[i]) == 0) {
            items[kept - 1].count = count_add(items[kept - 1].count, items[i].count);
            items[kept - 1].runs = add_runs(items[kept - 1].runs, items[i].runs);
        } else {
            items[kept++] = items[i];
        }
    }
    operand->values.count = kept;
}

static void fold_combinations(ProfileSite *site)
{
    SORT(site->combinations, compare_combinations);
    ProfileCombination *items = site->combinations.items;
    size_t kept = 0;
    for (size_t i = 0; i < site->combinations.count; i++) {
        if (kept && compare_combinations(&items[kept - 1], &items[i]) == 0) {
            items[kept - 1].count = count_add(items[kept - 1].count, items[i].count);
            items[kept - 1].runs = add_runs(items[kept - 1].runs, items[i].runs);
        } else {
            items[kept++] = items[i];
        }
    }
    site->combinations.count = kept;
}

static void fold_site(ProfileSite *site)
{
    for (size_t i = 0; i < site->operands.count; i++)
        fold_values(&site->operands.items[i]);
    fold_combinations(site);
}

static void scale_to_executions(ProfileSite *site)
{
    if (site->samples == site->executions)
        return;
    for (size_t i = 0; i < site->operands.count; i++) {
        ProfileOperand *operand = &site->operands.items[i];
        for (size_t j = 0; j < operand->values.count; j++)
            operand->values.items[j].count =
                count_in_executions(site, operand->values.items[j].count);
    }
    for (size_t i = 0; i < site->combinations.count; i++)
        site->combinations.items[i].count =
            count_in_executions(site, site->combinations.items[i].count);
    site->samples = site->executions;
}

static ProfileValue copy_value(Arena *arena, ProfileValue value)
{
    return value.symbol ? (ProfileValue){.symbol = copy_text(arena, value.symbol)} : value;
}

static void append_counts(Arena *arena, ProfileSite *site, const ProfileSite *part, bool scaled)
{
    for (size_t i = 0; i < part->operands.count; i++) {
        const ProfileOperand *operand = &part->operands.items[i];
        for (size_t j = 0; j < operand->values.count; j++) {
            ProfileCount counted = operand->values.items[j];
            counted.value = copy_value(arena, counted.value);
            if (scaled)
                counted.count = count_in_executions(part, counted.count);
            VECTOR_PUSH(arena, &site->operands.items[i].values, counted);
        }
    }
    for (size_t i = 0; i < part->combinations.count; i++) {
        const ProfileCombination *original = &part->combinations.items[i];
        ProfileCombination copy = *original;
        copy.values = ARENA_NEW(arena, ProfileValue, part->operands.count);
        for (size_t j = 0; j < MIN(part->operands.count, MASK_BITS); j++)
            if (copy.operands >> j & 1)
                copy.values[j] = copy_value(arena, original->values[j]);
        if (scaled)
            copy.count = count_in_executions(part, copy.count);
        VECTOR_PUSH(arena, &site->combinations, copy);
    }
}

/* They differ when lines have moved between runs, or only one run had debug information. */
static void choose_labels(Arena *arena, ProfileSite *site, const ProfileSite *part)
{
    int order = COMPARE(part->line, site->line);
    if (!order)
        order = COMPARE(part->column, site->column);
    if (!order)
        order = compare_text(site->file, part->file);
    if (order > 0) {
        site->file = copy_text(arena, part->file);
        site->line = part->line;
        site->column = part->column;
    }
    for (size_t i = 0; i < site->operands.count; i++) {
        const char *description = part->operands.items[i].description;
        if (compare_text(description, site->operands.items[i].description) < 0)
            site->operands.items[i].description = copy_text(arena, description);
    }
}

static ProfileSite copy_site(Arena *arena, const ProfileSite *part)
{
    ProfileSite site = {
        .kind = part->kind,
        .anchor = part->anchor,
        .callee = copy_text(arena, part->callee),
        .executions = part->executions,
        .samples = part->samples,
        .runs = part->runs,
    };
    for (size_t i = 0; i < part->operands.count; i++) {
        const ProfileOperand *operand = &part->operands.items[i];
        VECTOR_PUSH(arena, &site.operands,
                    (ProfileOperand){.origin = operand->origin,
                                     .index = operand->index,
                                     .kind = operand->kind,
                                     .width_bits = operand->width_bits});
    }
    choose_labels(arena, &site, part);
    append_counts(arena, &site, part, false);
    return site;
}

static void add_site(Arena *arena, ProfileSite *site, const ProfileSite *part)
{
    choose_labels(arena, site, part);
    scale_to_executions(site);
    append_counts(arena, site, part, true);
    site->executions = count_add(site->executions, part->executions);
    site->samples = site->executions;
    site->runs = add_runs(site->runs, part->runs);
    if (site->runs % RUNS_BETWEEN_FOLDS == 0)
        fold_site(site);
}

/* Starts at `hint`, because runs mostly list the same sites in the same order. */
static ProfileSite *find_site(const ProfileFunction *function, const ProfileSite *like, size_t hint)
{
    for (size_t i = 0; i < function->sites.count; i++) {
        ProfileSite *site = &function->sites.items[(hint + i) % function->sites.count];
        if (compare_sites(site, like) == 0)
            return site;
    }
    return NULL;
}

static void add_function(Arena *arena, ProfileFunction *function, const ProfileFunction *part)
{
    for (size_t i = 0; i < part->counts.count; i++)
        function->counts.items[i] = count_add(function->counts.items[i], part->counts.items[i]);
    for (size_t i = 0; i < part->sites.count; i++) {
        ProfileSite *site = find_site(function, &part->sites.items[i], i);
        if (site)
            add_site(arena, site, &part->sites.items[i]);
        else
            VECTOR_PUSH(arena, &function->sites, copy_site(arena, &part->sites.items[i]));
    }
}

/* The key under which the function is listed, or else a free one. */
static uint64_t find_key(const Combiner *combiner, const ProfileFunction *function)
{
    uint64_t key = hash_string(function->body_hash, function->name);
    for (key = hash_string(key, function->source ? function->source : "");; key++) {
        uint32_t index = map_get(&combiner->functions, key);
        if (index == NO_INDEX ||
            compare_functions(&combiner->total->functions.items[index], function) == 0)
            return key;
    }
}

static ProfileFunction *find_or_add_function(Combiner *combiner, const ProfileFunction *like)
{
    Profile *total = combiner->total;
    uint64_t key = find_key(combiner, like);
    if (map_get(&combiner->functions, key) == NO_INDEX) {
        size_t counters = like->counts.count;
        ProfileFunction function = {
            .name = copy_text(&total->arena, like->name),
            .source = copy_text(&total->arena, like->source),
            .body_hash = like->body_hash,
            .flow_hash = like->flow_hash,
            .counts = {ARENA_NEW(&total->arena, uint64_t, counters), counters, counters},
        };
        map_put(&combiner->scratch, &combiner->functions, key, (uint32_t)total->functions.count);
        VECTOR_PUSH(&total->arena, &total->functions, function);
    }
    return &total->functions.items[map_get(&combiner->functions, key)];
}

Combiner combiner_start(Profile *total)
{
    Combiner combiner = {.total = total};
    for (size_t i = 0; i < total->functions.count; i++)
        map_put(&combiner.scratch, &combiner.functions,
                find_key(&combiner, &total->functions.items[i]), (uint32_t)i);
    return combiner;
}

void combiner_add(Combiner *combiner, const Profile *part)
{
    Profile *total = combiner->total;
    total->runs = add_runs(total->runs, part->runs);
    total->is_census |= part->is_census;
    total->damaged_records = add_runs(total->damaged_records, part->damaged_records);
    for (size_t i = 0; i < part->functions.count; i++) {
        const ProfileFunction *function = &part->functions.items[i];
        add_function(&total->arena, find_or_add_function(combiner, function), function);
    }
}

/* An edited profile can list one value twice, and so claim more than the site has seen. */
static void cap_counts(ProfileSite *site)
{
    for (size_t i = 0; i < site->operands.count; i++) {
        for (size_t j = 0; j < site->operands.items[i].values.count; j++) {
            ProfileCount *counted = &site->operands.items[i].values.items[j];
            counted->count = MIN(counted->count, site->samples);
            counted->runs = MIN(counted->runs, site->runs);
        }
    }
    for (size_t i = 0; i < site->combinations.count; i++) {
        ProfileCombination *combination = &site->combinations.items[i];
        combination->count = MIN(combination->count, site->samples);
        combination->runs = MIN(combination->runs, site->runs);
    }
}

static void keep_most_frequent(ProfileSite *site)
{
    fold_site(site);
    cap_counts(site);
    for (size_t i = 0; i < site->operands.count; i++) {
        ProfileOperand *operand = &site->operands.items[i];
        SORT(operand->values, rank_counted_values);
        operand->values.count = MIN(operand->values.count, MAX_KEPT_VALUES);
    }
    SORT(site->combinations, rank_combinations);
    site->combinations.count = MIN(site->combinations.count, MAX_KEPT_COMBINATIONS);
}

void combiner_finish(Combiner *combiner)
{
    Profile *total = combiner->total;
    SORT(total->functions, compare_functions);
    for (size_t i = 0; i < total->functions.count; i++) {
        ProfileFunction *function = &total->functions.items[i];
        SORT(function->sites, compare_sites);
        for (size_t j = 0; j < function->sites.count; j++)
            keep_most_frequent(&function->sites.items[j]);
    }
    arena_release(&combiner->scratch);
}

static void count_site_as_one_run(ProfileSite *site)
{
    site->runs = MIN(site->runs, 1);
    for (size_t i = 0; i < site->operands.count; i++)
        for (size_t j = 0; j < site->operands.items[i].values.count; j++)
            site->operands.items[i].values.items[j].runs = site->runs;
    for (size_t i = 0; i < site->combinations.count; i++)
        site->combinations.items[i].runs = site->runs;
}

void combine_count_as_one_run(Profile *profile)
{
    profile->runs = 1;
    for (size_t i = 0; i < profile->functions.count; i++)
        for (size_t j = 0; j < profile->functions.items[i].sites.count; j++)
            count_site_as_one_run(&profile->functions.items[i].sites.items[j]);
}
