/* One member, the keeper, retains its code and debug information, weakened to what all members
 * promise. Nothing but a thunk is added to any path, so only that is charged for in code compiled
 * for speed.
 *
 * A merge that saves nothing because the linker would have folded it is still made: it can make
 * the members' callers identical.
 */
#include "merge/identical.h"

#include "merge/charge.h"
#include "merge/commit.h"
#include "merge/draft.h"
#include "merge/fold.h"
#include "merge/locations.h"
#include "merge/record.h"
#include "merge/weaken.h"
#include "pipeline/hold_back.h"
#include "llvm/ir.h"

#include <llvm-c/Comdat.h>

/* Its code has to be what runs, whatever else is linked. */
static bool can_keep(LLVMValueRef function)
{
    LLVMComdatRef comdat = LLVMGetComdat(function);
    /* LTO leaves what it internalizes in a comdat, which a lone function can simply leave. */
    if (has_local_linkage(function))
        return !comdat || bridge_comdat_size(comdat) == 1;
    return LLVMGetLinkage(function) == LLVMExternalLinkage && bridge_is_dso_local(function) &&
           !comdat;
}

/* Control-flow integrity and the function sanitizer check an indirect call against its
 * target's attachments. */
static bool has_type_checks(LLVMValueRef function)
{
    static const char *const KINDS[] = {"func_sanitize", "kcfi_type", "type"};
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    bool found = false;
    for (unsigned i = 0; i < count; i++)
        for (size_t j = 0; j < COUNT_OF(KINDS); j++)
            found |= LLVMValueMetadataEntriesGetKind(entries, i) ==
                     LLVMGetMDKindIDInContext(context, KINDS[j], (unsigned)strlen(KINDS[j]));
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

static bool is_replaceable(Merger *merger, uint32_t candidate)
{
    return merger_usage(merger, candidate).replaceable &&
           !has_type_checks(merger_at(merger, candidate)->function);
}

static bool needs_thunk(Merger *merger, uint32_t candidate)
{
    return merger_usage(merger, candidate).must_stay && !is_replaceable(merger, candidate);
}

/* Returns whether anything changed that could change the machine code. */
static bool weaken_body(Rules *rules, const Body *kept, const Body *other)
{
    bool changed = weaken_attributes(rules, kept->function, other->function);
    for (size_t i = 0; i < kept->steps.count; i++)
        if (kept->steps.items[i].instruction)
            changed |= weaken_instruction(rules, kept->steps.items[i].instruction,
                                          other->steps.items[i].instruction);
    for (size_t i = 0; i < kept->locals.count; i++)
        if (kept->locals.items[i].kind == LOCAL_SLOT || kept->locals.items[i].kind == LOCAL_PHI)
            changed |= weaken_instruction(rules, kept->locals.items[i].value,
                                          other->locals.items[i].value);
    return changed;
}

/* `group` starts with the keeper, and `kept` is its body or that of a copy. */
static bool weaken_for_group(Merger *merger, const Body *kept, const IndexList *group)
{
    bool changed = kept->hints.count > 0;
    for (size_t i = 1; i < group->count; i++) {
        const Body *other = merger_body(merger, group->items[i]);
        changed |= weaken_body(&merger->rules, kept, other);
        if (LLVMGetAlignment(other->function) > LLVMGetAlignment(kept->function))
            LLVMSetAlignment(kept->function, LLVMGetAlignment(other->function));
    }
    /* One member may reach another through a callback. */
    LLVMAttributeRef no_recursion = attribute_find(kept->function, -1, "norecurse");
    if (no_recursion)
        attribute_remove(kept->function, -1, no_recursion);
    for (size_t i = 0; i < kept->hints.count; i++)
        LLVMInstructionEraseFromParent(kept->hints.items[i]);
    return changed;
}

static Outcome measure(Merger *merger, Arena *arena, const IndexList *group)
{
    uint32_t count = (uint32_t)group->count;
    if (!merger_measure(merger, group->items, count))
        return (Outcome){.failure = REASON_UNMEASURABLE};
    Outcome outcome = {.members = ARENA_NEW(arena, MemberOutcome, count), .member_count = count};
    uint64_t *bytes = ARENA_NEW(arena, uint64_t, count);
    fold_net_bytes(merger, group->items, count, bytes);

    const Candidate *keeper = merger_at(merger, group->items[0]);
    Draft draft = draft_begin(merger);
    LLVMValueRef copy = bridge_function_copy(keeper->function);
    bool changed = weaken_for_group(merger, merger_build_body(merger, arena, copy, keeper), group);
    uint32_t place = changed ? draft_add(&draft, copy) : NO_INDEX;
    uint64_t *thunks = ARENA_NEW(arena, uint64_t, count);
    for (uint32_t i = 1; i < count; i++)
        if (needs_thunk(merger, group->items[i]))
            thunks[i] = draft_add_thunk(&draft, &(Route){&merger->rules, keeper->function, NULL, 0},
                                        merger_at(merger, group->items[i])->function);
    outcome.failure =
        draft_measure(&draft) ? REASON_NONE : draft_explain(&draft, group->items, count);

    TrueSize size = changed ? draft.sizes[place] : keeper->size;
    outcome.frame_bytes = size.frame_bytes;
    /* If the keeper folded into another function and is unchanged, it still does. */
    outcome.bytes_after =
        size.fold_hash && size.fold_hash == keeper->size.fold_hash ? bytes[0] : size.bytes;
    for (uint32_t i = 0; outcome.failure == REASON_NONE && i < count; i++) {
        const Candidate *member = merger_at(merger, group->items[i]);
        ProbeSize thunk = thunks[i] ? draft_probe_size(merger, thunks[i]) : (ProbeSize){0};
        outcome.members[i] = (MemberOutcome){
            .candidate = group->items[i],
            .bytes = bytes[i],
            .entry_bytes = (int64_t)thunk.bytes,
            .charge_bytes = thunks[i] ? charge_thunk(merger_weights(merger, group->items[i])) : 0,
            .frame_growth = (int64_t)(size.frame_bytes + thunk.frame_bytes) -
                            (int64_t)member->size.frame_bytes + member->frame_growth,
            .redirects_calls = true};
        outcome.bytes_before += bytes[i];
        outcome.bytes_after += thunk.bytes;
    }
    draft_discard(&draft);
    return outcome;
}

static void replace_uses(Merger *merger, LLVMValueRef member, LLVMValueRef keeper)
{
    merger_note_users_change(merger, member);
    FOR_EACH_USE (use, member)
        if (bridge_is_callee(use))
            locations_complete_call(LLVMGetUser(use));
    LLVMReplaceAllUsesWith(member, keeper);
}

static void inherit_heat(Merger *merger, const IndexList *group)
{
    Candidate *keeper = merger_at(merger, group->items[0]);
    for (size_t i = 1; i < group->count; i++) {
        const Candidate *member = merger_at(merger, group->items[i]);
        if (!member->is_for_speed)
            continue;
        keeper->is_for_speed = true;
        if (!member->heat)
            keeper->heat = NULL;
        else if (keeper->heat)
            heat_add(keeper->heat, merger_body(merger, group->items[0]), member->heat,
                     merger_body(merger, group->items[i]));
    }
}

static void commit(Merger *merger, const IndexList *group, const Outcome *outcome)
{
    Candidate *keeper = merger_at(merger, group->items[0]);
    ReportMember *entries =
        record_merge(merger, outcome, NULL,
                     (ReportMerge){.kind = "identical",
                                   .merged = arena_format(&merger->report->arena, "%s",
                                                          name_of(keeper->function))});
    inherit_heat(merger, group);
    bool is_barred = false;
    for (size_t i = 0; i < group->count; i++)
        is_barred |= hold_back_is_barred(merger_at(merger, group->items[i])->function);
    weaken_for_group(merger, merger_body(merger, group->items[0]), group);
    if (is_barred)
        hold_back_bar(keeper->function);
    LLVMSetComdat(keeper->function, NULL);
    commit_inherit(merger, keeper, outcome);
    for (size_t i = 1; i < group->count; i++)
        commit_clear_member(merger, group->items[i]);
    for (size_t i = 1; i < group->count; i++) {
        Route route = {&merger->rules, keeper->function, NULL, 0};
        commit_reroute_member(merger, &route, &outcome->members[i], &entries[i]);
        if (is_replaceable(merger, group->items[i]))
            replace_uses(merger, merger_at(merger, group->items[i])->function, keeper->function);
        commit_finish_member(merger, group->items[i], &entries[i]);
    }
    merger->age++;
}

static bool is_worth_it(const Merger *merger, const MemberOutcome *member)
{
    return !merger_outgrows_frame_limit(merger, member->candidate, member->frame_growth) &&
           (merger->options->force || !member->entry_bytes ||
            member->entry_bytes + member->charge_bytes < (int64_t)member->bytes);
}

static void try_group(Merger *merger, Arena *arena, IndexList *group)
{
    while (group->count > 1) {
        Outcome outcome = measure(merger, arena, group);
        if (outcome.failure != REASON_NONE)
            return;
        Miss miss = outcome_miss(&outcome);
        size_t kept = 1;
        for (size_t i = 1; i < group->count; i++) {
            if (is_worth_it(merger, &outcome.members[i]))
                group->items[kept++] = group->items[i];
            else
                merger_note_miss(merger, group->items[i], miss);
        }
        if (kept == group->count && (merger->options->force || outcome_gain(&outcome) >= 0)) {
            if (commit_is_admitted(merger, &outcome))
                commit(merger, group, &outcome);
            return;
        }
        merger_note_miss(merger, group->items[0], miss);
        group->count = kept == group->count ? 0 : kept;
    }
}

/* The best keeper is one whose symbol has to stay anyway. Returns its place, or `count`. */
static size_t find_keeper(Merger *merger, const uint32_t *candidates, size_t count)
{
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        if (!can_keep(merger_at(merger, candidates[i])->function))
            continue;
        if (needs_thunk(merger, candidates[i]))
            return i;
        best = MIN(best, i);
    }
    return best;
}

void identical_merge(Merger *merger, const uint32_t *candidates, size_t count)
{
    Arena arena = {0};
    size_t keeper = find_keeper(merger, candidates, count);
    IndexList group = {0};
    uint64_t originals = 0;
    for (size_t i = 0; keeper < count && i < count; i++) {
        uint32_t index = candidates[i ? i - (i <= keeper) : keeper];
        const Candidate *candidate = merger_at(merger, index);
        if (i && merger_is_too_hot(merger, index) && needs_thunk(merger, index)) {
            merger_note_miss(merger, index, (Miss){.reason = REASON_SPEED});
        } else if (originals + candidate->originals <= merger->options->max_group || !i) {
            originals += candidate->originals;
            VECTOR_PUSH(&arena, &group, index);
        }
    }
    try_group(merger, &arena, &group);
    arena_release(&arena);
}

bool identical_may_fold(Merger *merger, uint32_t candidate)
{
    LLVMValueRef function = merger_at(merger, candidate)->function;
    /* The optimizer takes a name such as `free` at its word, which a twin's callers never gave. */
    return has_local_linkage(function) && can_keep(function) && is_replaceable(merger, candidate) &&
           !bridge_has_library_name(function);
}

void identical_fold(Merger *merger, uint32_t keeper, uint32_t member)
{
    LLVMValueRef kept = merger_at(merger, keeper)->function;
    LLVMValueRef gone = merger_at(merger, member)->function;
    uint32_t pair[] = {keeper, member};
    weaken_for_group(merger, merger_body(merger, keeper), &(IndexList){pair, 2, 2});
    LLVMSetComdat(kept, NULL);
    merger_at(merger, keeper)->originals += merger_at(merger, member)->originals;
    merger_note_change(merger, kept);
    replace_uses(merger, gone, kept);
    merger_retire(merger, member);
    LLVMDeleteFunction(gone);
    merger->age++;
}
