/* On x86-64 a `preserve_most` function keeps the argument registers. That costs it about 36 bytes,
 * and spares `push(state, a); push(state, b)` the three that fetch `state` again for each call. On
 * ARM the convention keeps no argument register, and gains nothing.
 *
 * Callers gain most when several of their callees change at once, so all that look promising are
 * changed together, and judged on as much of the affected code as the budget allows. What is left
 * of it tries the doubtful one by one.
 */
#include "shrink/backend_conventions.h"

#include "cost/call_graph.h"
#include "merge/legality.h"
#include "merge/usage.h"
#include "pipeline/frame_pointers.h"
#include "shrink/backend_rules.h"
#include "shrink/backend_sample.h"
#include "shrink/backend_tail_calls.h"
#include "shrink/inline_estimate.h"
#include "shrink/stack.h"

#include <stdlib.h>

enum {
    /* Eight more registers, the frame pointer and alignment. */
    FRAME_GROWTH_BYTES = 80,
    ARGUMENT_REGISTERS = 6,
    FEWEST_CALLS = 3,
    /* Fitted to what 222 functions of lua measured; saving costs less where callees do it too. */
    SAVING_BYTES = 32,
    LEAF_SAVING_BYTES = 12,
    KEPT_ARGUMENT_BYTES = 3,
    CALLER_BYTES = 7,
    LOST_JUMP_BYTES = 4,
    NEW_FRAME_BYTES = 24,
};

/* By effort, in percent of the module. */
static const uint32_t BUDGETS[] = {[2] = 15, [3] = 200};

typedef struct {
    LLVMValueRef function;
    ValueList calls;
    ValueList affected; /* itself and its callers */
    uint64_t work;      /* of those */
    int64_t guess;      /* of the bytes saved */
    size_t position;
    unsigned convention; /* as it was, like the next */
    FramePointer frame_pointer;
    bool is_changed;
} Candidate;

typedef VECTOR(Candidate) CandidateList;

static bool is_scalar(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMPointerTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind ||
           (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 64);
}

static bool has_simple_result(LLVMValueRef function)
{
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return LLVMCountStructElementTypes(type) == 2 &&
               is_scalar(LLVMStructGetTypeAtIndex(type, 0)) &&
               is_scalar(LLVMStructGetTypeAtIndex(type, 1));
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (attribute_find(function, (int)i + 1, "sret"))
            return false;
    return LLVMGetTypeKind(type) == LLVMVoidTypeKind || is_scalar(type);
}

/* The first real call from `instruction` on, as long as control does not fork; else what ends that.
 */
static LLVMValueRef next_call(LLVMValueRef instruction)
{
    for (unsigned jumps = 0;; instruction = LLVMGetNextInstruction(instruction)) {
        while (is_jump(instruction) && jumps++ < 3)
            instruction = LLVMGetFirstInstruction(LLVMGetSuccessor(instruction, 0));
        if (backend_is_real_call(instruction) || LLVMIsATerminatorInst(instruction))
            return instruction;
    }
}

/* Bit i is set if `later` is a call that takes the argument i of `call` in the same place. */
static unsigned repeated_arguments(LLVMValueRef call, LLVMValueRef later)
{
    if (!is_call(later))
        return 0;
    unsigned count = MIN(LLVMGetNumArgOperands(call), LLVMGetNumArgOperands(later));
    unsigned repeated = 0;
    for (unsigned i = 0; i < MIN(count, ARGUMENT_REGISTERS); i++)
        if (LLVMGetOperand(call, i) == LLVMGetOperand(later, i) &&
            !LLVMIsAConstant(LLVMGetOperand(call, i)))
            repeated |= 1U << i;
    return repeated;
}

static int64_t guess_gain_at(LLVMValueRef call)
{
    if (backend_may_become_jump(call))
        return backend_needs_frame(function_of(call)) ? -LOST_JUMP_BYTES : -NEW_FRAME_BYTES;
    LLVMValueRef next = next_call(LLVMGetNextInstruction(call));
    unsigned repeated = repeated_arguments(call, next);
    for (unsigned i = 0; !is_call(next) && i < LLVMGetNumSuccessors(next); i++)
        repeated |=
            repeated_arguments(call, next_call(LLVMGetFirstInstruction(LLVMGetSuccessor(next, i))));
    return (int64_t)KEPT_ARGUMENT_BYTES * __builtin_popcount(repeated);
}

static int64_t guess_gain(const Candidate *candidate)
{
    int64_t gain =
        CALLER_BYTES * ((int64_t)candidate->affected.count - 1) -
        (inline_estimate_is_leaf(candidate->function) ? LEAF_SAVING_BYTES : SAVING_BYTES);
    for (size_t i = 0; i < candidate->calls.count; i++)
        gain += guess_gain_at(candidate->calls.items[i]);
    return gain;
}

/* The unwinder would not restore the added registers, so nothing may be thrown past a call. */
static bool may_change(Shrinker *shrinker, LLVMValueRef function)
{
    FramePointer frame_pointer = frame_pointer_of(function);
    /* Only -Oz accepts the time that saving the registers takes. */
    return has_local_linkage(function) && attribute_find(function, -1, "minsize") &&
           attribute_find(function, -1, "nounwind") && !attribute_find(function, -1, "noreturn") &&
           has_simple_result(function) &&
           (frame_pointer == FRAME_POINTER_ALWAYS ||
            (shrinker->options->frame_pointers && frame_pointer != FRAME_POINTER_OTHER)) &&
           legality_check(&shrinker->rules, function) == REASON_NONE;
}

static bool describe(Arena *arena, const Map *usable, Candidate *candidate)
{
    LLVMValueRef function = candidate->function;
    candidate->calls = usage_redirectable_calls(arena, function);
    size_t uses = 0;
    FOR_EACH_USE (use, function)
        uses++;
    if (uses != candidate->calls.count || uses < FEWEST_CALLS)
        return false;

    Map listed = {0};
    VECTOR_PUSH(arena, &candidate->affected, function);
    for (size_t i = 0; i < uses; i++) {
        LLVMValueRef caller = function_of(candidate->calls.items[i]);
        if (!LLVMIsACallInst(candidate->calls.items[i]) ||
            map_get(usable, map_key(caller)) == NO_INDEX)
            return false;
        if (map_get(&listed, map_key(caller)) == NO_INDEX)
            VECTOR_PUSH(arena, &candidate->affected, caller);
        map_put(arena, &listed, map_key(caller), 0);
    }
    for (size_t i = 0; i < candidate->affected.count; i++)
        candidate->work += map_get(usable, map_key(candidate->affected.items[i]));
    candidate->guess = guess_gain(candidate);
    candidate->convention = LLVMGetFunctionCallConv(function);
    candidate->frame_pointer = frame_pointer_of(function);
    return true;
}

static CandidateList find_candidates(Shrinker *shrinker, Arena *arena)
{
    Map usable = {0}; /* to the function's work */
    FOR_EACH_FUNCTION (function, shrinker->module)
        if (backend_may_slow(shrinker, function) && backend_is_plain(shrinker, function))
            map_put(arena, &usable, map_key(function), (uint32_t)size_work(function));
    CandidateList candidates = {0};
    CallGraph calls = call_graph_build(arena, shrinker->module, CALLS_DIRECT);
    /* The convention has no tail calls. */
    CallGraph jumps = backend_find_jumps(arena, shrinker->module);
    for (size_t i = 0; i < calls.nodes.count; i++) {
        LLVMValueRef function = calls.nodes.items[i].function;
        Candidate candidate = {.function = function, .position = candidates.count};
        if (map_get(&usable, map_key(function)) != NO_INDEX && may_change(shrinker, function) &&
            stack_may_grow(shrinker->options, function, calls.nodes.items[i].recursive,
                           FRAME_GROWTH_BYTES) &&
            !jumps.nodes.items[i].recursive && describe(arena, &usable, &candidate))
            VECTOR_PUSH(arena, &candidates, candidate);
    }
    return candidates;
}

static void toggle(Candidate *candidate)
{
    bool is_changed = candidate->is_changed = !candidate->is_changed;
    unsigned convention = is_changed ? LLVMPreserveMostCallConv : candidate->convention;
    LLVMSetFunctionCallConv(candidate->function, convention);
    for (size_t i = 0; i < candidate->calls.count; i++)
        LLVMSetInstructionCallConv(candidate->calls.items[i], convention);
    /* Without a frame pointer, LLVM 19 may free the frame by popping into a register to be kept. */
    frame_pointer_set(candidate->function,
                      is_changed ? FRAME_POINTER_ALWAYS : candidate->frame_pointer);
}

static uint64_t total_bytes(Shrinker *shrinker, ValueList functions)
{
    Arena scratch = {0};
    const TrueSize *sizes = shrinker_measure(shrinker, &scratch, functions);
    uint64_t total = 0;
    for (size_t i = 0; i < functions.count; i++)
        total += sizes[i].bytes;
    arena_release(&scratch);
    return total;
}

static void list_affected(Arena *arena, const Candidate *candidate, Map *listed, ValueList *list)
{
    for (size_t i = 0; i < candidate->affected.count; i++) {
        LLVMValueRef function = candidate->affected.items[i];
        if (map_get(listed, map_key(function)) == NO_INDEX)
            VECTOR_PUSH(arena, list, function);
        map_put(arena, listed, map_key(function), 0);
    }
}

static int compare_doubt(const void *left, const void *right)
{
    const Candidate *a = left;
    const Candidate *b = right;
    int order = COMPARE((uint64_t)(llabs(a->guess) + 8) * a->work,
                        (uint64_t)(llabs(b->guess) + 8) * b->work);
    return order ? order : COMPARE(a->position, b->position);
}

static void change_promising(Shrinker *shrinker, CandidateList candidates, uint64_t budget,
                             ReportRewrite *rewrite)
{
    Arena arena = {0};
    bool force = shrinker->options->force;
    IndexList chosen = {0};
    Map listed = {0};
    ValueList affected = {0};
    for (uint32_t i = 0; i < candidates.count; i++) {
        if (!force && candidates.items[i].guess <= 0)
            continue;
        VECTOR_PUSH(&arena, &chosen, i);
        list_affected(&arena, &candidates.items[i], &listed, &affected);
    }
    ValueList sample =
        backend_sample(&arena, affected, budget - shrinker->target.size->compiled_work);
    uint64_t before = total_bytes(shrinker, sample);
    for (size_t i = 0; i < chosen.count; i++)
        toggle(&candidates.items[chosen.items[i]]);
    uint64_t after = total_bytes(shrinker, sample);
    if (MAX(before, after) < UNMEASURABLE_BYTES && (force || after < before)) {
        rewrite->bytes_before += before;
        rewrite->bytes_after += after;
    } else {
        for (size_t i = 0; i < chosen.count; i++)
            toggle(&candidates.items[chosen.items[i]]);
    }
    arena_release(&arena);
}

static void try_doubtful(Shrinker *shrinker, CandidateList candidates, uint64_t budget,
                         ReportRewrite *rewrite)
{
    qsort(candidates.items, candidates.count, sizeof *candidates.items, compare_doubt);
    for (size_t i = 0; i < candidates.count; i++) {
        Candidate *candidate = &candidates.items[i];
        if (candidate->guess < -SAVING_BYTES ||
            shrinker->target.size->compiled_work + candidate->work > budget)
            continue;
        uint64_t before = total_bytes(shrinker, candidate->affected);
        toggle(candidate);
        uint64_t after = total_bytes(shrinker, candidate->affected);
        if (after < before && before < UNMEASURABLE_BYTES) {
            rewrite->bytes_before += before;
            rewrite->bytes_after += after;
        } else {
            toggle(candidate);
        }
    }
}

static void record(Shrinker *shrinker, Arena *arena, CandidateList candidates,
                   ReportRewrite rewrite)
{
    ValueList changed = {0};
    for (size_t i = 0; i < candidates.count; i++) {
        if (!candidates.items[i].is_changed)
            continue;
        VECTOR_PUSH(arena, &changed, candidates.items[i].function);
        rewrite.places += (uint32_t)candidates.items[i].calls.count;
    }
    if (changed.count)
        shrinker_record(shrinker, rewrite, changed);
}

void backend_choose_conventions(Shrinker *shrinker)
{
    const Options *options = shrinker->options;
    if (!backend_is_x86_64(shrinker) || !BUDGETS[options->effort] || shrinker_is_done(shrinker))
        return;
    Arena arena = {0};
    CandidateList candidates = find_candidates(shrinker, &arena);
    if (candidates.count) {
        uint64_t budget = shrinker_budget(shrinker, BUDGETS[options->effort]);
        ReportRewrite rewrite = {.kind = "convention"};
        change_promising(shrinker, candidates, budget, &rewrite);
        if (!options->force)
            try_doubtful(shrinker, candidates, budget, &rewrite);
        record(shrinker, &arena, candidates, rewrite);
    }
    arena_release(&arena);
}
