/* Every member first becomes a thunk, and is deleted only once it is seen to be unused. So a wrong
 * prediction of its uses can cost bytes, but never leaves a dangling reference.
 */
#include "merge/commit.h"

#include "merge/constants.h"
#include "merge/emit.h"
#include "merge/record.h"
#include "pipeline/stage.h"
#include "llvm/ir.h"

#include <inttypes.h>

static const char SUFFIX[] = ".merged.";

bool commit_is_admitted(Merger *merger, const Outcome *outcome)
{
    if (stage_admits(merger->options->stage))
        return true;
    /* Or a later round would bring them together again. */
    for (uint32_t i = 0; i < outcome->member_count; i++) {
        Candidate *member = merger_at(merger, outcome->members[i].candidate);
        member->is_refused = true;
        member->miss = (Miss){.reason = REASON_INVALID_IR};
    }
    return false;
}

void commit_clear_member(Merger *merger, uint32_t candidate)
{
    bridge_function_clear(merger_at(merger, candidate)->function);
}

void commit_reroute_member(Merger *merger, const Route *route, const MemberOutcome *outcome,
                           ReportMember *entry)
{
    LLVMValueRef function = merger_at(merger, outcome->candidate)->function;
    calls_build_thunk(route, function);
    if (!outcome->redirects_calls)
        return;
    Arena scratch = {0};
    ValueList calls = usage_redirectable_calls(&scratch, function);
    for (size_t i = 0; i < calls.count; i++) {
        merger_note_change(merger, function_of(calls.items[i]));
        calls_redirect(route, calls.items[i]);
    }
    entry->calls_rewritten = (uint32_t)calls.count;
    arena_release(&scratch);
}

void commit_finish_member(Merger *merger, uint32_t candidate, ReportMember *entry)
{
    LLVMValueRef function = merger_at(merger, candidate)->function;
    merger_retire(merger, candidate);
    entry->thunk = !usage_is_dead(function);
    if (!entry->thunk)
        LLVMDeleteFunction(function);
}

void commit_inherit(Merger *merger, Candidate *heir, const Outcome *outcome)
{
    uint32_t originals = 0;
    for (uint32_t i = 0; i < outcome->member_count; i++) {
        const Candidate *member = merger_at(merger, outcome->members[i].candidate);
        originals += member->originals;
        heir->height = MAX(heir->height, member->height);
        heir->frame_growth = MAX(heir->frame_growth, outcome->members[i].frame_growth);
        heir->is_recursive |= member->is_recursive;
        heir->loops_by_tail_calls |= member->loops_by_tail_calls;
    }
    heir->originals = originals;
    merger_note_change(merger, heir->function);
}

static void name_shared(Arena *arena, const Shared *shared, const char *member, const char *suffix)
{
    const char *old_suffix = strstr(member, SUFFIX);
    int length = (int)(old_suffix ? (size_t)(old_suffix - member) : strlen(member));
    const char *name = arena_format(arena, "%.*s%s", length, member, suffix);
    LLVMSetValueName2(shared->function, name, strlen(name));
    if (shared->table) {
        name = arena_format(arena, "%s.table", name);
        LLVMSetValueName2(shared->table, name, strlen(name));
    }
}

void commit_plan(Merger *merger, const Plan *plan, const Outcome *outcome, const char *aligner)
{
    Report *report = merger->report;
    LLVMValueRef first = plan->members[0].body->function;
    const char *suffix =
        arena_format(plan->arena, "%s%" PRIu32, SUFFIX, report->transformations + 1);
    Shared shared;
    emit_shared(plan, &merger->rules, &merger->target, suffix, &shared); /* as in its trial */
    name_shared(plan->arena, &shared, name_of(first), suffix);
    bridge_function_move_after(shared.function, first);
    ReportMember *entries = record_merge(
        merger, outcome, plan,
        (ReportMerge){.kind = aligner ? "aligned" : "constants",
                      .merged = arena_format(&report->arena, "%s", name_of(shared.function)),
                      .aligner = aligner,
                      .constants = constants_describe(plan)});

    for (uint32_t i = 0; i < plan->member_count; i++)
        commit_clear_member(merger, plan->members[i].candidate);
    for (uint32_t i = 0; i < plan->member_count; i++)
        commit_reroute_member(merger, &(Route){&merger->rules, shared.function, plan, i},
                              &outcome->members[i], &entries[i]);
    commit_inherit(merger, merger_add(merger, shared.function), outcome);
    for (uint32_t i = 0; i < plan->member_count; i++)
        commit_finish_member(merger, plan->members[i].candidate, &entries[i]);
    merger->age++;
}
