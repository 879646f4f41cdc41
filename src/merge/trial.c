/* Estimates rank candidates, but miss spills, branch encodings and unwind tables, so the last word
 * goes to the code generator. A trial costs about as much as compiling the shared body once.
 */
#include "merge/trial.h"

#include "merge/charge.h"
#include "merge/draft.h"
#include "merge/emit.h"
#include "merge/fold.h"

enum {
    /* With fewer calls than this, redirecting them is always smaller than a thunk. */
    FEWEST_CALLS_FOR_THUNK = 3,
};

/* Keys of a member's probes; 0 for one that is not needed. */
typedef struct {
    uint64_t old_call;
    uint64_t new_call;
    uint64_t thunk;
} Probes;

static Probes add_probes(Draft *draft, const Plan *plan, LLVMValueRef shared, uint32_t index)
{
    const Member *member = &plan->members[index];
    LLVMValueRef function = member->body->function;
    Route route = {&draft->merger->rules, shared, plan, index};
    Probes probes = {0};
    if (member->usage.calls) {
        probes.old_call =
            draft_add_call_probe(draft, &(Route){route.rules, function, NULL, 0}, function);
        probes.new_call = draft_add_call_probe(draft, &route, function);
    }
    if (member->usage.must_stay || member->usage.calls >= FEWEST_CALLS_FOR_THUNK)
        probes.thunk = draft_add_thunk(draft, &route, function);
    return probes;
}

/* Sends the member's calls whichever way is cheaper. Returns the stack that the way adds. */
static int64_t choose_entry(const Merger *merger, const Member *member, Probes probes,
                            MemberOutcome *outcome)
{
    Usage usage = member->usage;
    int64_t thunk_charge = charge_thunk(member->weights);
    int64_t call_bytes = 0;
    int64_t frame_bytes = 0;
    if (probes.new_call) {
        ProbeSize before = draft_probe_size(merger, probes.old_call);
        ProbeSize after = draft_probe_size(merger, probes.new_call);
        call_bytes = MAX((int64_t)after.bytes - (int64_t)before.bytes, 0) * usage.calls;
        frame_bytes = MAX((int64_t)after.frame_bytes - (int64_t)before.frame_bytes, 0);
    }
    ProbeSize thunk = probes.thunk ? draft_probe_size(merger, probes.thunk) : (ProbeSize){0};
    int64_t redirected_bytes = call_bytes + (usage.must_stay ? (int64_t)thunk.bytes : 0);
    outcome->redirects_calls = !probes.thunk || merger->options->force ||
                               redirected_bytes <= (int64_t)thunk.bytes + thunk_charge;
    outcome->entry_bytes = outcome->redirects_calls ? redirected_bytes : (int64_t)thunk.bytes;
    /* A thunk that must stay is in the member's charge already. */
    if (!outcome->redirects_calls && !usage.must_stay)
        outcome->charge_bytes += thunk_charge;
    if (!outcome->redirects_calls)
        frame_bytes = 0;
    /* A thunk with a frame calls rather than jumps, so it also leaves a return address. */
    if ((usage.must_stay || !outcome->redirects_calls) && thunk.frame_bytes)
        frame_bytes = MAX(frame_bytes, (int64_t)(thunk.frame_bytes + merger->target.pointer_bytes));
    return frame_bytes;
}

static void add_member(const Merger *merger, const Member *member, Probes probes, Outcome *outcome,
                       MemberOutcome *own)
{
    const Candidate *candidate = merger_at(merger, member->candidate);
    own->candidate = member->candidate;
    own->frame_growth = choose_entry(merger, member, probes, own) + (int64_t)outcome->frame_bytes -
                        (int64_t)candidate->size.frame_bytes;
    own->charge_bytes +=
        charge_frame_growth(member->body, member->weights,
                            (int64_t)outcome->frame_bytes - (int64_t)candidate->size.frame_bytes);
    /* Growth from an earlier merge counts against the same limit. */
    own->frame_growth += candidate->frame_growth;
    outcome->bytes_before += own->bytes;
    outcome->bytes_after += (uint64_t)own->entry_bytes;
}

/* The shared body with its table, and the ways into it. */
typedef struct {
    uint64_t bytes;
    uint64_t frame_bytes;
    Probes *probes;
} Measured;

static Reason measure_draft(Draft *draft, const Plan *plan, const uint32_t *candidates,
                            Measured *measured)
{
    Merger *merger = draft->merger;
    Shared shared;
    if (!emit_shared(plan, &merger->rules, &merger->target, NULL, &shared)) {
        draft_drop(draft, shared.function, candidates, plan->member_count);
        return REASON_INVALID_IR;
    }
    /* The sizer remembers them, which saves starting the code generator a second time. */
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (!merger_at(merger, plan->members[i].candidate)->is_measured)
            draft_add(draft, plan->members[i].body->function);
    uint32_t body = draft_add(draft, shared.function);
    uint32_t table = shared.table ? draft_add(draft, shared.table) : NO_INDEX;
    measured->probes = ARENA_NEW(plan->arena, Probes, plan->member_count);
    for (uint32_t i = 0; i < plan->member_count; i++)
        measured->probes[i] = add_probes(draft, plan, shared.function, i);
    if (!draft_measure(draft))
        return draft_explain(draft, candidates, plan->member_count);
    measured->bytes = draft->sizes[body].bytes + (shared.table ? draft->sizes[table].bytes : 0);
    measured->frame_bytes = draft->sizes[body].frame_bytes;
    return REASON_NONE;
}

Outcome trial_run(Merger *merger, const Plan *plan)
{
    uint32_t count = plan->member_count;
    Outcome outcome = {.members = ARENA_NEW(plan->arena, MemberOutcome, count),
                       .member_count = count};
    uint32_t *candidates = ARENA_NEW(plan->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        candidates[i] = plan->members[i].candidate;
    Draft draft = draft_begin(merger);
    Measured measured = {0};
    outcome.failure = measure_draft(&draft, plan, candidates, &measured);
    draft_discard(&draft);
    if (!merger_measure(merger, candidates, count))
        outcome.failure = REASON_UNMEASURABLE;
    if (outcome.failure != REASON_NONE)
        return outcome;

    uint64_t *bytes = ARENA_NEW(plan->arena, uint64_t, count);
    fold_net_bytes(merger, candidates, count, bytes);
    outcome.bytes_after = measured.bytes;
    outcome.frame_bytes = measured.frame_bytes;
    for (uint32_t i = 0; i < count; i++) {
        outcome.members[i] = (MemberOutcome){
            .bytes = bytes[i], .charge_bytes = charge_member(plan, &merger->target, i)};
        add_member(merger, &plan->members[i], measured.probes[i], &outcome, &outcome.members[i]);
    }
    return outcome;
}

uint64_t trial_work(const Merger *merger, const Plan *plan)
{
    uint64_t work = plan->order.count;
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (!merger_at(merger, plan->members[i].candidate)->is_measured)
            work += plan->members[i].body->steps.count;
    return work;
}
