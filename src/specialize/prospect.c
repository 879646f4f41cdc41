#include "specialize/prospect.h"

#include "specialize/variants.h"

enum {
    GUARD_BYTES = 10,
    /* Growth is judged against at least this much code, or a small program could afford nothing. */
    LEAST_PROGRAM_BYTES = 24 * 1024,
};

static int operand_count(const Variant *variant)
{
    int count = 0;
    for (size_t i = 0; i < MAX_SITE_OPERANDS; i++)
        count += variant->constants[i] != NULL;
    return count;
}

/* The bytes of the clones that are neither wanted nor in `counted` yet. */
static uint64_t clone_bytes(const Specializer *specializer, Arena *arena, Map *counted,
                            const Trial *trial)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < trial->clones.count; i++) {
        const Clone *clone = specializer->clones.items[trial->clones.items[i]];
        if (clone->is_wanted || map_get(counted, map_key(clone)) != NO_INDEX)
            continue;
        map_put(arena, counted, map_key(clone), 0);
        bytes += clone->trial.bytes + clone_bytes(specializer, arena, counted, &clone->trial);
    }
    return bytes;
}

double prospect_program_bytes(const Specializer *specializer)
{
    return (double)MAX(specializer->program.bytes, (uint64_t)LEAST_PROGRAM_BYTES);
}

Prospect prospect_of(const Specializer *specializer, const Candidate *candidate)
{
    const VariantList *variants = &candidate->variants;
    Arena scratch = {0};
    Map counted = {0};
    double gain = 0;
    double guard_work = 0;
    double reaching = 1;
    uint64_t bytes = 0;
    for (size_t i = 0; i < variants->count; i++) {
        const Variant *variant = &variants->items[i];
        int tests = operand_count(variant);
        gain += variant->share * variant->trial.gain - MAX(reaching, 0) * tests * GUARD_WORK;
        guard_work += tests * GUARD_WORK;
        reaching -= variant->share;
        bytes += variant->trial.bytes + (uint64_t)tests * GUARD_BYTES +
                 clone_bytes(specializer, &scratch, &counted, &variant->trial);
    }
    arena_release(&scratch);
    double entry_work = MAX(
        MAX(candidate->work / MAX(candidate->entries, 1), variants->items[0].trial.generic_work),
        1);
    double total = MAX(specializer->program.total, 1);
    return (Prospect){.work_percent = MIN(100 * entry_work * candidate->entries / total, 100),
                      .entry_work = entry_work,
                      .gain_percent = 100 * gain * candidate->entries / total,
                      .added_bytes = bytes,
                      .growth_percent = 100 * (double)bytes / prospect_program_bytes(specializer),
                      .local_gain = gain / entry_work,
                      .miss_cost = guard_work / entry_work,
                      .hit_rate = variants_coverage(variants)};
}
