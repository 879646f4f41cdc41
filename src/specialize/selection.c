#include "specialize/selection.h"

#include "pipeline/stage.h"
#include "specialize/observable.h"

static bool guards_parameters(const Candidate *candidate)
{
    for (size_t i = 0; candidate->annotated && i < MAX_SITE_OPERANDS; i++)
        if (candidate->variants.items[0].constants[i] &&
            LLVMIsAArgument(candidate->annotated->values[i]))
            return true;
    return false;
}

bool selection_overlaps(const Selection *selection, const Candidate *candidate)
{
    return candidate_meets_blocks(candidate, &selection->taken_blocks);
}

bool selection_is_observable(const Selection *selection, const Candidate *candidate)
{
    Arena scratch = {0};
    ValueList values = {0};
    candidate_add_guarded_values(&scratch, candidate, &values);
    for (size_t i = 0; candidate->annotated && i < selection->chosen.count; i++)
        candidate_add_guarded_values(
            &scratch, &selection->specializer->candidates.items[selection->chosen.items[i]],
            &values);
    bool is_observable = observable_as_constants(values.items, values.count);
    arena_release(&scratch);
    return is_observable;
}

/* A guard on a function's parameters and a clone for them would win the same work twice. */
bool selection_repeats(const Selection *selection, const Candidate *candidate)
{
    uint64_t copied = map_key(candidate_copied_function(candidate));
    if (is_call(candidate->anchor))
        return map_get(&selection->guarded_parameters, copied) != NO_INDEX;
    return guards_parameters(candidate) &&
           map_get(&selection->cloned_functions, copied) != NO_INDEX;
}

static void want_clones(Selection *selection, const Trial *trial)
{
    for (size_t i = 0; i < trial->clones.count; i++) {
        Clone *clone = selection->specializer->clones.items[trial->clones.items[i]];
        if (clone->is_wanted)
            continue;
        clone->is_wanted = true;
        VECTOR_PUSH(&selection->specializer->arena, &selection->specializer->wanted, clone);
        map_put(&selection->specializer->arena, &selection->cloned_functions,
                map_key(clone->function), 0);
        want_clones(selection, &clone->trial);
    }
}

Refusal selection_take(Selection *selection, uint32_t index)
{
    Specializer *specializer = selection->specializer;
    Arena *arena = &specializer->arena;
    const Candidate *candidate = &specializer->candidates.items[index];
    if (specializer->report->transformations >= specializer->options->bisect)
        return REFUSAL_BISECT;
    if (!stage_admits(specializer->options->stage))
        return REFUSAL_INVALID_IR;
    specializer->report->transformations++;
    VECTOR_PUSH(arena, &selection->chosen, index);
    selection->spent_bytes += candidate->added_bytes;
    candidate_mark_blocks(arena, candidate, &selection->taken_blocks);
    if (guards_parameters(candidate) && !is_call(candidate->anchor))
        map_put(arena, &selection->guarded_parameters, map_key(candidate->function), 0);
    for (size_t i = 0; i < candidate->variants.count; i++)
        want_clones(selection, &candidate->variants.items[i].trial);
    return REFUSAL_NONE;
}
