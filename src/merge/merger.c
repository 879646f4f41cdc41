#include "merge/merger.h"

#include "cost/call_graph.h"
#include "merge/charge.h"
#include "merge/legality.h"
#include "shrink/scope.h"
#include "shrink/stack.h"

enum {
    /* About a third of a second, so that a small module is searched in full. */
    FREE_WORK = 4000,
    /* About 15 MB of bodies. Building all of them once more adds 5% to the merger's time. */
    MOST_KEPT_STEPS = 50000,
};

Candidate *merger_add(Merger *merger, LLVMValueRef function)
{
    Candidate *candidate = ARENA_NEW(&merger->arena, Candidate, 1);
    Reason refusal = legality_check(&merger->rules, function);
    *candidate = (Candidate){.function = function,
                             .changed_at = merger->age,
                             .slot_bytes = -1,
                             .originals = 1,
                             .is_refused = refusal != REASON_NONE,
                             .is_for_speed = !scope_covers_function(merger->options, function),
                             .miss = {.reason = refusal}};
    map_put(&merger->arena, &merger->by_function, map_key(function),
            (uint32_t)merger->candidates.count);
    VECTOR_PUSH(&merger->arena, &merger->candidates, candidate);
    return candidate;
}

static void add_all(Merger *merger)
{
    Arena scratch = {0};
    CallGraph calls = call_graph_build(&scratch, merger->module, CALLS_DIRECT);
    CallGraph jumps = call_graph_build(&scratch, merger->module, CALLS_IN_TAIL_POSITION);
    for (size_t i = 0; i < calls.nodes.count; i++) {
        const CallNode *node = &calls.nodes.items[i];
        if (LLVMGetLinkage(node->function) == LLVMAvailableExternallyLinkage)
            continue;
        Candidate *candidate = merger_add(merger, node->function);
        merger->module_work += size_work(node->function);
        candidate->height = node->component;
        candidate->is_recursive = node->recursive;
        candidate->loops_by_tail_calls = jumps.nodes.items[i].recursive;
    }
    arena_release(&scratch);
}

static bool find_heat(Merger *merger, Error *error)
{
    bool is_needed = false;
    for (uint32_t i = 0; i < merger->candidates.count; i++)
        is_needed |= merger_at(merger, i)->is_for_speed && merger_is_open(merger, i);
    if (!is_needed || !merger->options->merge)
        return true;
    Arena scratch = {0};
    CostSettings settings = cost_default_settings();
    CostEstimate estimate;
    bool ok = cost_estimate(&scratch, merger->module, merger->target.size->machine, &settings,
                            &estimate, error);
    Heat *heats = ok ? heat_find(&merger->arena, &estimate) : NULL;
    for (uint32_t i = 0; ok && i < merger->candidates.count; i++) {
        Candidate *candidate = merger_at(merger, i);
        uint32_t place = map_get(&estimate.index, map_key(candidate->function));
        candidate->heat = place == NO_INDEX ? NULL : &heats[place];
    }
    arena_release(&scratch);
    return ok;
}

bool merger_create(Merger *merger, LLVMModuleRef module, const Options *options,
                   const Target *target, Report *report, Error *error)
{
    *merger = (Merger){.module = module, .options = options, .report = report, .target = *target};
    merger->effort = effort_at(options->effort);
    merger->rules = rules_create(&merger->arena, LLVMGetModuleContext(module));
    merger->keys.arena = &merger->arena;
    add_all(merger);
    if (find_heat(merger, error))
        return true;
    merger_destroy(merger);
    return false;
}

void merger_destroy(Merger *merger)
{
    for (size_t i = 0; i < merger->candidates.count; i++)
        arena_release(&merger->candidates.items[i]->arena);
    arena_release(&merger->arena);
}

bool merger_is_done(const Merger *merger)
{
    return merger->report->transformations >= merger->options->bisect;
}

bool merger_is_tired(const Merger *merger)
{
    uint64_t budget = merger->module_work * merger->effort.compiled_percent / 100;
    return !merger->options->force && merger->compiled_work > budget + FREE_WORK;
}

bool merger_compile(Merger *merger, const LLVMValueRef *globals, size_t count, TrueSize *sizes)
{
    Sizer *sizer = merger->target.size;
    uint64_t before = sizer->compiled_work;
    bool compiled = size_measure(sizer, globals, count, sizes);
    merger->compiled_work += sizer->compiled_work - before;
    return compiled;
}

const Body *merger_build_body(Merger *merger, Arena *arena, LLVMValueRef function,
                              const Candidate *candidate)
{
    bool is_exact = merger->options->aligner == ALIGNER_EXACT;
    BodySettings settings = {.rules = &merger->rules,
                             .keys = &merger->keys,
                             .order = is_exact ? ORDER_BREADTH_FIRST : ORDER_REVERSE_POSTORDER,
                             .divides_in_hardware = merger->target.divides_in_hardware,
                             .self_calls_are_direct = usage_may_bypass(candidate->function),
                             .keeps_tail_calls = candidate->loops_by_tail_calls};
    return body_build(arena, function, &settings);
}

const Body *merger_body(Merger *merger, uint32_t index)
{
    Candidate *candidate = merger_at(merger, index);
    if (!candidate->body) {
        arena_release(&candidate->arena);
        candidate->weights = NULL;
        candidate->body =
            merger_build_body(merger, &candidate->arena, candidate->function, candidate);
        merger->built_steps += candidate->body->steps.count;
    }
    return candidate->body;
}

const Sketch *merger_sketch(Merger *merger, uint32_t index)
{
    Candidate *candidate = merger_at(merger, index);
    if (!candidate->is_sketched)
        candidate->sketch = sketch_of(merger_body(merger, index));
    candidate->is_sketched = true;
    return &candidate->sketch;
}

void merger_drop_bodies(Merger *merger)
{
    if (merger->built_steps <= MOST_KEPT_STEPS)
        return;
    merger->built_steps = 0;
    for (size_t i = 0; i < merger->candidates.count; i++) {
        arena_release(&merger->candidates.items[i]->arena);
        merger->candidates.items[i]->body = NULL;
    }
}

const double *merger_weights(Merger *merger, uint32_t index)
{
    Candidate *candidate = merger_at(merger, index);
    const Body *body = merger_body(merger, index);
    if (!candidate->weights && candidate->is_for_speed && candidate->heat)
        candidate->weights = heat_of_steps(&candidate->arena, candidate->heat, body);
    return candidate->weights;
}

/* A shared body has no heat, which also keeps the charges of several merges from adding up. */
bool merger_is_too_hot(Merger *merger, uint32_t index)
{
    const Candidate *candidate = merger_at(merger, index);
    const double *weights = merger_weights(merger, index);
    return candidate->is_for_speed && (!weights || charge_is_prohibitive(candidate->body, weights));
}

Usage merger_usage(Merger *merger, uint32_t index)
{
    Candidate *candidate = merger_at(merger, index);
    if (candidate->usage_age != merger->age + 1) {
        candidate->usage = usage_of(candidate->function);
        candidate->usage_age = merger->age + 1;
    }
    return candidate->usage;
}

bool merger_measure(Merger *merger, const uint32_t *candidates, size_t count)
{
    Arena scratch = {0};
    IndexList missing = {0};
    ValueList functions = {0};
    for (size_t i = 0; i < count; i++) {
        if (merger_at(merger, candidates[i])->is_measured)
            continue;
        VECTOR_PUSH(&scratch, &missing, candidates[i]);
        VECTOR_PUSH(&scratch, &functions, merger_at(merger, candidates[i])->function);
    }
    TrueSize *sizes = ARENA_NEW(&scratch, TrueSize, missing.count);
    bool compiled = merger_compile(merger, functions.items, functions.count, sizes);
    for (size_t i = 0; i < missing.count; i++) {
        Candidate *candidate = merger_at(merger, missing.items[i]);
        if (compiled) {
            candidate->size = sizes[i];
            candidate->is_measured = true;
        } else if (missing.count > 1) {
            merger_measure(merger, &missing.items[i], 1); /* finds the ones at fault */
        } else {
            candidate->is_refused = true;
            candidate->miss = (Miss){.reason = REASON_UNMEASURABLE};
        }
    }
    arena_release(&scratch);
    return compiled;
}

void merger_note_change(Merger *merger, LLVMValueRef function)
{
    uint32_t index = map_get(&merger->by_function, map_key(function));
    if (index == NO_INDEX)
        return;
    /* The arena is kept, since the plan being committed may still point into it. */
    Candidate *candidate = merger_at(merger, index);
    candidate->body = NULL;
    candidate->is_sketched = false;
    candidate->slot_bytes = -1;
    candidate->is_measured = false;
    candidate->changed_at = merger->age + 1;
}

void merger_note_users_change(Merger *merger, LLVMValueRef value)
{
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user))
            merger_note_change(merger, function_of(user));
        else if (LLVMIsAFunction(user)) /* as its personality */
            merger_note_change(merger, user);
        else if (!LLVMIsAGlobalValue(user))
            merger_note_users_change(merger, user);
    }
}

bool merger_outgrows_frame_limit(const Merger *merger, uint32_t index, int64_t growth_bytes)
{
    return growth_bytes > stack_limit(merger->options, merger_at(merger, index)->is_recursive);
}

int64_t merger_frame_allowance(const Merger *merger, uint32_t index)
{
    const Candidate *candidate = merger_at(merger, index);
    return stack_limit(merger->options, candidate->is_recursive) - candidate->frame_growth;
}

void merger_retire(Merger *merger, uint32_t index)
{
    Candidate *candidate = merger_at(merger, index);
    map_put(&merger->arena, &merger->by_function, map_key(candidate->function), NO_INDEX);
    arena_release(&candidate->arena);
    candidate->function = NULL;
    candidate->body = NULL;
}

void merger_note_miss(Merger *merger, uint32_t index, Miss miss)
{
    Candidate *candidate = merger_at(merger, index);
    bool is_guess =
        miss.reason == REASON_EFFORT || (miss.reason == REASON_NO_SAVING && !miss.bytes_before);
    if (!candidate->is_refused && (!is_guess || candidate->miss.reason == REASON_NONE))
        candidate->miss = miss;
}
