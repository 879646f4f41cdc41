#include "region/pattern.h"

#include "region/private.h"
#include "support/hash.h"

enum {
    /* x86-64 returns three values in registers, and ARM four. */
    MOST_RESULTS = 3,
    MOST_ARGUMENTS = 12,
    /* Of the stack that may be added, what a return address and saved registers need. */
    SAVED_REGISTER_WORDS = 8,
    NARROWINGS = 4,
};

static bool is_common_constant(const Pattern *pattern, uint32_t use)
{
    const Input *first = pattern_input(pattern, 0, use);
    for (uint32_t i = 1; first->is_constant && i < pattern->extent_count; i++) {
        const Input *other = pattern_input(pattern, i, use);
        if (other->root != first->root || other->offset != first->offset)
            return false;
    }
    return first->is_constant;
}

static bool move_together(const Pattern *pattern, uint32_t use, uint32_t other)
{
    int64_t distance =
        pattern_input(pattern, 0, use)->offset - pattern_input(pattern, 0, other)->offset;
    for (uint32_t i = 0; i < pattern->extent_count; i++) {
        const Input *a = pattern_input(pattern, i, use);
        const Input *b = pattern_input(pattern, i, other);
        if (a->root != b->root || a->offset - b->offset != distance)
            return false;
    }
    return true;
}

static void find_parameters(Arena *arena, Pattern *pattern)
{
    const Extent *model = pattern->extents[0];
    pattern->parameter_of = ARENA_NEW(arena, uint32_t, model->uses.count);
    for (uint32_t use = 0; use < model->uses.count; use++) {
        pattern->parameter_of[use] = NO_INDEX;
        if (model->uses.items[use].node != NO_INDEX || is_common_constant(pattern, use))
            continue;
        uint32_t found = 0;
        while (found < pattern->parameters.count &&
               !move_together(pattern, use, pattern->parameters.items[found].use))
            found++;
        if (found == pattern->parameters.count)
            VECTOR_PUSH(arena, &pattern->parameters, (Parameter){.use = use});
        pattern->parameters.items[found].use_count++;
        pattern->parameter_of[use] = found;
    }
}

static bool is_private_everywhere(Chart *chart, const Pattern *pattern, const Parameter *parameter)
{
    const Input *first = pattern_input(pattern, 0, parameter->use);
    for (uint32_t i = 0; i < pattern->extent_count; i++) {
        const Input *input = pattern_input(pattern, i, parameter->use);
        if (input->slot == NO_INDEX || input->offset != first->offset ||
            chart->slots.items[input->slot].uses != parameter->use_count ||
            chart->slots.items[input->slot].bytes != chart->slots.items[first->slot].bytes ||
            LLVMGetAllocatedType(input->root) != LLVMGetAllocatedType(first->root))
            return false;
    }
    for (uint32_t i = 0; i < pattern->extent_count; i++)
        if (!private_lives_inside(chart, pattern->extents[i],
                                  pattern_input(pattern, i, parameter->use)->slot))
            return false;
    return true;
}

/* The caller's frame seldom shrinks by them, so they count as growth. */
static void find_private_slots(Chart *chart, Pattern *pattern)
{
    int64_t room = (int64_t)chart->shrinker->options->max_frame_growth -
                   (int64_t)SAVED_REGISTER_WORDS * chart->shrinker->target.pointer_bytes;
    for (size_t i = 0; i < pattern->parameters.count; i++) {
        Parameter *parameter = &pattern->parameters.items[i];
        uint32_t slot = pattern_input(pattern, 0, parameter->use)->slot;
        parameter->is_private = slot != NO_INDEX &&
                                (int64_t)chart->slots.items[slot].bytes <= room &&
                                is_private_everywhere(chart, pattern, parameter);
        room -= parameter->is_private ? (int64_t)chart->slots.items[slot].bytes : 0;
        pattern->argument_count += !parameter->is_private;
    }
}

static void add_result(const Chart *chart, Arena *arena, Pattern *pattern, uint32_t item)
{
    VECTOR_PUSH(arena, &pattern->results, LLVMTypeOf(chart_item(chart, item)->instruction));
}

static void find_results(const Chart *chart, Arena *arena, Pattern *pattern)
{
    const Extent *model = pattern->extents[0];
    for (uint32_t node = 0; node < model->node_count; node++) {
        bool is_output = false;
        for (uint32_t i = 0; i < pattern->extent_count && !is_output; i++)
            is_output = pattern->extents[i]->nodes[node].is_output;
        if (!is_output)
            continue;
        VECTOR_PUSH(arena, &pattern->outputs, node);
        add_result(chart, arena, pattern, model->nodes[node].item);
    }
    for (uint32_t i = 0; i < model->exit_count; i++)
        for (size_t j = 0; j < model->exits[i].joined.count; j++)
            add_result(chart, arena, pattern, model->exits[i].joined.items[j]);
    if (model->exit_count > 1)
        VECTOR_PUSH(
            arena, &pattern->results,
            LLVMIntTypeInContext(chart->shrinker->rules.context, model->exit_count == 2 ? 1 : 8));
}

/* A result on x87's stack must be popped even if nobody wants it, and no longer signals. */
static bool fit_registers(const Chart *chart, const Pattern *pattern)
{
    uint32_t reals = 0;
    for (uint32_t i = 0; i < pattern->results.count; i++) {
        LLVMTypeRef type = pattern->results.items[i];
        LLVMTypeKind kind = LLVMGetTypeKind(type);
        if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
            reals++;
        else if (kind != LLVMPointerTypeKind &&
                 (kind != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) > 64))
            return false;
    }
    return pattern->results.count <= MOST_RESULTS && reals <= chart->prices.real_results;
}

static int32_t call_bytes(const Chart *chart, const Pattern *pattern, uint32_t index)
{
    const Prices *prices = &chart->prices;
    const Extent *extent = pattern->extents[index];
    int32_t bytes = prices->call + (int32_t)pattern->results.count * prices->move;
    for (size_t i = 0; i < pattern->parameters.count; i++)
        if (!pattern->parameters.items[i].is_private)
            bytes += price_of_argument(
                prices, pattern_input(pattern, index, pattern->parameters.items[i].use)->value);
    uint32_t registers = chart->shrinker->target.argument_registers;
    if (pattern->argument_count > registers)
        bytes += (int32_t)(pattern->argument_count - registers + 1) * prices->stack_argument;
    if (extent->exit_count > 1)
        bytes += (int32_t)(extent->exit_count - 1) * (prices->branch + prices->move);
    if (extent->has_cleanups && extent->unwinding == UNWINDS_TO_CLEANUP)
        bytes += chart_item(chart, extent->pad)->bytes;
    /* A call where there was none drives values out of their registers. */
    if (!extent->makes_calls)
        bytes += 2 * prices->move +
                 (chart_host(chart, extent->nodes[0].item)->is_leaf ? prices->function : 0);
    return bytes;
}

static int32_t body_bytes(const Chart *chart, const Pattern *pattern)
{
    const Prices *prices = &chart->prices;
    const Extent *model = pattern->extents[0];
    int32_t bytes = model->bytes + (int32_t)pattern->results.count * prices->move;
    if (attribute_find(chart_host(chart, model->nodes[0].item)->function, -1, "uwtable"))
        bytes += prices->unwind_entry;
    if (model->makes_calls && model->node_count > 1)
        bytes += prices->function + (int32_t)pattern->argument_count * prices->move;
    if (model->has_cleanups)
        bytes += 2 * prices->function + prices->call + 2 * prices->operation;
    return bytes;
}

bool pattern_build(Chart *chart, Arena *arena, const Extent **extents, uint32_t count,
                   Pattern *pattern)
{
    *pattern = (Pattern){.extents = extents, .extent_count = count};
    find_parameters(arena, pattern);
    find_private_slots(chart, pattern);
    find_results(chart, arena, pattern);
    pattern->body_bytes = body_bytes(chart, pattern);
    pattern->gain = -pattern->body_bytes;
    pattern->savings = ARENA_NEW(arena, int32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        pattern->savings[i] = extents[i]->bytes - call_bytes(chart, pattern, i);
        pattern->gain += pattern->savings[i];
    }
    return fit_registers(chart, pattern) && pattern->argument_count <= MOST_ARGUMENTS;
}

typedef struct {
    Chart *chart;
    Arena *arena;
    Pattern from;
    Pattern best;
    bool is_valid; /* the best */
    uint64_t *traits;
} Narrowing;

/* Tries the extents that have the most common trait. */
static void try_majority(Narrowing *narrowing)
{
    const Pattern *from = &narrowing->from;
    Map counts = {0};
    uint32_t most = 0;
    uint64_t trait = 0;
    for (uint32_t i = 0; i < from->extent_count; i++) {
        uint32_t count = map_get(&counts, narrowing->traits[i]);
        count = count == NO_INDEX ? 1 : count + 1;
        map_put(narrowing->arena, &counts, narrowing->traits[i], count);
        if (count > most) {
            most = count;
            trait = narrowing->traits[i];
        }
    }
    if (most < 2 || most == from->extent_count)
        return;
    const Extent **extents = ARENA_NEW(narrowing->arena, const Extent *, most);
    for (uint32_t i = 0, kept = 0; i < from->extent_count; i++)
        if (narrowing->traits[i] == trait)
            extents[kept++] = from->extents[i];
    Pattern pattern;
    if (pattern_build(narrowing->chart, narrowing->arena, extents, most, &pattern) &&
        (!narrowing->is_valid || pattern.gain > narrowing->best.gain)) {
        narrowing->best = pattern;
        narrowing->is_valid = true;
    }
}

static uint64_t outputs_trait(const Pattern *pattern, uint32_t extent)
{
    uint64_t trait = 0;
    for (size_t i = 0; i < pattern->outputs.count; i++)
        trait =
            hash_add(trait, pattern->extents[extent]->nodes[pattern->outputs.items[i]].is_output);
    return trait;
}

/* Equal where the parameter would not be needed. */
static uint64_t parameter_trait(const Chart *chart, const Pattern *pattern, uint32_t extent,
                                const Parameter *parameter)
{
    const Input *input = pattern_input(pattern, extent, parameter->use);
    if (input->is_constant)
        return hash_add(map_key(input->root), (uint64_t)input->offset);
    if (input->slot != NO_INDEX && chart->slots.items[input->slot].uses == parameter->use_count)
        return map_key(LLVMGetAllocatedType(input->root));
    return extent;
}

static void try_narrower(Narrowing *narrowing)
{
    const Pattern *from = &narrowing->from;
    for (uint32_t i = 0; i < from->extent_count; i++)
        narrowing->traits[i] = outputs_trait(from, i);
    try_majority(narrowing);
    for (uint32_t i = 0; i < from->extent_count; i++)
        narrowing->traits[i] = from->savings[i] > 0 ? UINT64_MAX : i;
    try_majority(narrowing);
    for (size_t at = 0; at < MIN(from->parameters.count, (size_t)2 * MOST_ARGUMENTS); at++) {
        for (uint32_t i = 0; i < from->extent_count; i++)
            narrowing->traits[i] =
                parameter_trait(narrowing->chart, from, i, &from->parameters.items[at]);
        try_majority(narrowing);
    }
}

bool pattern_choose(Chart *chart, Arena *arena, const Extent **extents, uint32_t count,
                    Pattern *pattern)
{
    if (count < 2)
        return false;
    Narrowing narrowing = {
        .chart = chart, .arena = arena, .traits = ARENA_NEW(arena, uint64_t, count)};
    narrowing.is_valid = pattern_build(chart, arena, extents, count, &narrowing.best);
    for (int i = 0; i < NARROWINGS && narrowing.best.extent_count != narrowing.from.extent_count;
         i++) {
        narrowing.from = narrowing.best;
        if (!narrowing.is_valid || !chart->shrinker->options->force)
            try_narrower(&narrowing);
    }
    *pattern = narrowing.best;
    return narrowing.is_valid;
}
