#include "specialize/choices.h"

#include "profile/identity.h"
#include "specialize/features.h"
#include "specialize/narrow.h"
#include "specialize/observable.h"
#include "specialize/prospect.h"
#include "specialize/rule.h"
#include "specialize/variants.h"
#include "support/file.h"

typedef struct {
    Specializer *specializer;
    CandidateList ways; /* one for each of the report's choices */
    IndexList origins;  /* for each of them, its place among the specializer's candidates */
} Lister;

static PlanEntry entry_of(Specializer *specializer, const Candidate *candidate)
{
    Arena *arena = &specializer->report->arena;
    const char *output = specializer->options->output_name;
    PlanEntry entry = {.function = identity_name(arena, candidate->function),
                       .source = identity_static_source(arena, candidate->function),
                       .kind = candidate_kind(candidate),
                       .site = candidate->site,
                       .output = output ? arena_format(arena, "%s", file_base_name(output)) : NULL};
    if (is_call(candidate->anchor))
        entry.callee = identity_name(arena, candidate_copied_function(candidate));
    if (!candidate->annotated)
        return entry;
    const ProfileSite *site = &candidate->annotated->site;
    entry.line = site->line;
    for (uint32_t i = 0; i < MAX_SITE_OPERANDS; i++)
        if (candidate->variants.items[0].constants[i])
            VECTOR_PUSH(arena, &entry.operands,
                        (PlanOperand){i, variants_operand_name(arena, candidate, i)});
    for (size_t i = 0; i < candidate->variants.count; i++) {
        StringList values = {0};
        for (size_t j = 0; j < entry.operands.count; j++)
            VECTOR_PUSH(
                arena, &values,
                variants_constant_text(
                    arena, candidate->variants.items[i].constants[entry.operands.items[j].index]));
        VECTOR_PUSH(arena, &entry.variants, values);
    }
    return entry;
}

static bool are_same_variants(const VariantList *a, const VariantList *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++)
        if (memcmp(a->items[i].constants, b->items[i].constants, sizeof a->items[i].constants) != 0)
            return false;
    return a->count == b->count;
}

static void add_way(Lister *lister, uint32_t origin, Candidate way, uint32_t chosen)
{
    Specializer *specializer = lister->specializer;
    for (size_t i = lister->ways.count; i > 0 && lister->origins.items[i - 1] == origin; i--)
        if (are_same_variants(&lister->ways.items[i - 1].variants, &way.variants))
            return;
    narrow_try_as_is(specializer, &way);
    if (!candidate_changes_code(&way))
        return;
    Report *report = specializer->report;
    ReportChoice choice = {.entry = entry_of(specializer, &way),
                           .chosen = chosen,
                           .work_percent = prospect_of(specializer, &way).work_percent,
                           .features = features_of(&report->arena, specializer, &way)};
    choice.predicted_percent = model_predict(&specializer->model, &choice.features);
    VECTOR_PUSH(&report->arena, &report->choices, choice);
    VECTOR_PUSH(&specializer->arena, &lister->ways, way);
    VECTOR_PUSH(&specializer->arena, &lister->origins, origin);
}

/* What the rule would take; then with all its variants, with only the usual one, and with all the
 * values that the site has. */
static void add_ways(Lister *lister, uint32_t origin, const Candidate *found)
{
    Candidate narrow = *found;
    narrow_operands(lister->specializer, &narrow);
    Candidate way = narrow;
    rule_drop_variants(lister->specializer, &way);
    add_way(lister, origin, way, 0);
    add_way(lister, origin, narrow, 0);
    narrow.variants.count = 1;
    add_way(lister, origin, narrow, 0);
    add_way(lister, origin, *found, 0);
}

static bool are_observable(const Candidate *ways, size_t count)
{
    Arena scratch = {0};
    ValueList values = {0};
    for (size_t i = 0; i < count; i++)
        candidate_add_guarded_values(&scratch, &ways[i], &values);
    bool observable = observable_as_constants(values.items, values.count);
    arena_release(&scratch);
    return observable;
}

static void add_conflicts(Lister *lister)
{
    const Candidate *ways = lister->ways.items;
    /* Most programs need no check of each pair. */
    bool any_observable = are_observable(ways, lister->ways.count);
    Report *report = lister->specializer->report;
    for (uint32_t i = 0; i < lister->ways.count; i++) {
        Arena scratch = {0};
        Map blocks = {0};
        candidate_mark_blocks(&scratch, &ways[i], &blocks);
        for (uint32_t j = 0; j < lister->ways.count; j++)
            if (j != i && (lister->origins.items[i] == lister->origins.items[j] ||
                           candidate_meets_blocks(&ways[j], &blocks) ||
                           (any_observable && are_observable((Candidate[]){ways[i], ways[j]}, 2))))
                VECTOR_PUSH(&report->arena, &report->choices.items[i].conflicts, j);
        arena_release(&scratch);
    }
}

void choices_list(Specializer *specializer, const Candidate *found, const IndexList *chosen)
{
    Lister lister = {.specializer = specializer};
    specializer->has_unlimited_trials = true;
    for (uint32_t i = 0; i < specializer->candidates.count; i++) {
        for (uint32_t j = 0; j < chosen->count; j++)
            if (chosen->items[j] == i)
                add_way(&lister, i, specializer->candidates.items[i], j + 1);
        if (found[i].refusal == REFUSAL_NONE)
            add_ways(&lister, i, &found[i]);
    }
    add_conflicts(&lister);
}
