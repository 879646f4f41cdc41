/* A hill climb in which each step is a trial. Members that cost more than they bring, or whose
 * stack would grow too much, are dropped for certain; doubtful ones and other policies are tried
 * while the effort lasts.
 */
#include "merge/settle.h"

#include "merge/charge.h"
#include "merge/commit.h"
#include "merge/estimate.h"
#include "merge/guess.h"
#include "merge/lifetimes.h"
#include "merge/trial.h"

enum {
    /* Estimates that lie closer than this are within their usual error, so both get a trial. */
    DOUBT_BYTES = 24,
    /* Finding the weakest member plans the group once for each member. */
    LARGEST_SEARCHED_GROUP = 16,
    /* Larger groups whose frame is too large are halved, since each attempt is a trial. */
    LARGEST_THINNED_GROUP = 4,
};

typedef VECTOR(Member) MemberList;

typedef struct {
    MemberList members;
    Plan *plan;
    Policy policy;
    int64_t estimate;
    const char *aligner; /* NULL if the members have one structure */
    Outcome outcome;
} Variant;

static bool have_one_structure(const MemberList *members)
{
    for (size_t i = 1; i < members->count; i++)
        if (members->items[i].body->structure != members->items[0].body->structure)
            return false;
    return true;
}

static Plan *plan_exactly(Group *group, const MemberList *members)
{
    uint32_t count = (uint32_t)members->count;
    const Body **bodies = ARENA_NEW(&group->arena, const Body *, count);
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = members->items[i].body;
    Alignment alignment;
    if (!align_exact(&group->arena, bodies, count, group->merger->options->max_cells, &alignment))
        return NULL;
    Member *realigned = arena_copy(&group->arena, members->items, count, sizeof(Member));
    for (uint32_t i = 0; i < count; i++)
        realigned[i].rows = alignment.members.items[i].rows;
    return plan_build(&group->arena, &alignment, realigned, count);
}

static Variant plan_variant(Group *group, MemberList members)
{
    Variant variant = {.members = members};
    if (!have_one_structure(&members)) {
        if (group->merger->options->aligner == ALIGNER_EXACT)
            variant.plan = plan_exactly(group, &members);
        variant.aligner = variant.plan ? "exact" : "progressive";
    }
    if (!variant.plan)
        variant.plan =
            plan_build(&group->arena, &group->alignment, members.items, (uint32_t)members.count);
    lifetimes_place(variant.plan);
    variant.estimate = estimate_best_saving(variant.plan, &group->merger->target, &variant.policy);
    return variant;
}

/* Arguments on the stack would keep a tail call from being a jump. */
static bool keeps_tail_calls(const Merger *merger, const Plan *plan)
{
    bool loops = false;
    for (uint32_t i = 0; i < plan->member_count; i++)
        loops |= merger_at(merger, plan->members[i].candidate)->loops_by_tail_calls;
    return !loops || plan->parameter_count <= merger->target.argument_registers;
}

static void run_trial(Merger *merger, Variant *variant)
{
    constants_deliver(variant->plan, &merger->target, variant->policy);
    variant->outcome = keeps_tail_calls(merger, variant->plan)
                           ? trial_run(merger, variant->plan)
                           : (Outcome){.failure = REASON_TAIL_RECURSION};
}

static MemberList without(Arena *arena, const MemberList *members, size_t left_out)
{
    MemberList rest = {0};
    for (size_t i = 0; i < members->count; i++)
        if (i != left_out)
            VECTOR_PUSH(arena, &rest, members->items[i]);
    return rest;
}

/* The member whose leaving leaves the best estimate, and by how much that falls. */
static size_t find_weakest(Group *group, const Variant *variant, int64_t *loss)
{
    size_t weakest = 0;
    *loss = INT64_MAX;
    for (size_t i = 0;
         variant->members.count <= LARGEST_SEARCHED_GROUP && i < variant->members.count; i++) {
        Arena scratch = {0};
        Policy policy = POLICY_ARGUMENTS;
        MemberList rest = without(&scratch, &variant->members, i);
        Plan *plan = plan_build(&scratch, &group->alignment, rest.items, (uint32_t)rest.count);
        int64_t own =
            variant->estimate - estimate_best_saving(plan, &group->merger->target, &policy);
        if (own < *loss) {
            *loss = own;
            weakest = i;
        }
        arena_release(&scratch);
    }
    return weakest;
}

static void note_misses(const Group *group, const MemberList *members, Miss miss)
{
    for (size_t i = 0; i < members->count; i++)
        group_note_miss(group, members->items[i].candidate, miss);
}

static bool fits_frames(const Merger *merger, const Outcome *outcome)
{
    for (uint32_t i = 0; i < outcome->member_count; i++)
        if (merger_outgrows_frame_limit(merger, outcome->members[i].candidate,
                                        outcome->members[i].frame_growth))
            return false;
    return true;
}

/* The members that the trial did not rule out. If most frames would grow too much, it is the
 * largest frame that has to go. */
static MemberList survivors(Group *group, const Variant *variant)
{
    Merger *merger = group->merger;
    const Outcome *outcome = &variant->outcome;
    MemberList rest = {0};
    size_t outgrown = 0;
    size_t largest = 0;
    for (uint32_t i = 0; i < outcome->member_count; i++) {
        const MemberOutcome *own = &outcome->members[i];
        bool outgrows = merger_outgrows_frame_limit(merger, own->candidate, own->frame_growth);
        outgrown += outgrows;
        largest = own->frame_growth < outcome->members[largest].frame_growth ? i : largest;
        /* One that brings nothing is folded into another member, and follows it at little cost. */
        bool pays = own->bytes ? own->entry_bytes + own->charge_bytes < (int64_t)own->bytes
                               : !own->charge_bytes;
        if (!outgrows && (merger->options->force || pays))
            VECTOR_PUSH(&group->arena, &rest, variant->members.items[i]);
    }
    Miss miss = outcome_miss(outcome);
    miss.reason = outgrown ? REASON_FRAME_GROWTH : miss.reason;
    note_misses(group, &variant->members, miss);
    size_t count = outcome->member_count;
    if (rest.count >= 2 || !outgrown)
        return rest;
    return count <= LARGEST_THINNED_GROUP
               ? without(&group->arena, &variant->members, largest)
               : (MemberList){variant->members.items, count / 2, count / 2};
}

/* What earns a trial. */
static int64_t least_estimate(const Merger *merger, const Variant *variant)
{
    return merger->effort.finalist_saving +
           effort_price(&merger->effort, trial_work(merger, variant->plan));
}

/* Tries the variant, dropping members until all that remain can stay. */
static bool find_sound_variant(Group *group, Variant *variant)
{
    Merger *merger = group->merger;
    while (merger->options->force || variant->estimate >= least_estimate(merger, variant)) {
        run_trial(merger, variant);
        if (variant->outcome.failure == REASON_TAIL_RECURSION && variant->policy != POLICY_INSIDE) {
            variant->policy = POLICY_INSIDE;
            continue;
        }
        if (variant->outcome.failure != REASON_NONE) {
            note_misses(group, &variant->members, (Miss){.reason = variant->outcome.failure});
            return false;
        }
        MemberList rest = survivors(group, variant);
        if (rest.count == variant->members.count)
            return true;
        if (rest.count < 2)
            return false;
        *variant = plan_variant(group, rest);
    }
    int64_t charge = charge_plan(variant->plan, &merger->target);
    bool is_too_slow = charge && variant->estimate + charge >= least_estimate(merger, variant);
    note_misses(group, &variant->members,
                (Miss){.reason = is_too_slow ? REASON_SPEED : REASON_NO_SAVING});
    return false;
}

static bool keep_if_better(Merger *merger, Variant *best, Variant *other)
{
    run_trial(merger, other);
    bool is_better = other->outcome.failure == REASON_NONE &&
                     fits_frames(merger, &other->outcome) &&
                     outcome_gain(&other->outcome) > outcome_gain(&best->outcome);
    if (is_better)
        *best = *other;
    return is_better;
}

/* Returns the trials that are left. */
static uint32_t try_other_policies(Merger *merger, Variant *best, uint32_t trials)
{
    Variant first = *best;
    int64_t estimates[POLICY_COUNT];
    for (Policy policy = 0; trials && policy < POLICY_COUNT; policy++) {
        /* Policies with equal estimates nearly always deliver alike. */
        estimates[policy] = estimate_saving(first.plan, &merger->target, policy);
        bool is_new = estimates[policy] != first.estimate;
        for (Policy earlier = 0; earlier < policy; earlier++)
            is_new &= estimates[earlier] != estimates[policy];
        if (!is_new || estimates[policy] < first.estimate - DOUBT_BYTES)
            continue;
        Variant other = first;
        other.policy = policy;
        keep_if_better(merger, best, &other);
        trials--;
    }
    return trials;
}

static void improve(Group *group, Variant *best)
{
    Merger *merger = group->merger;
    uint32_t trials = merger->effort.extra_trials;
    if (outcome_gain(&best->outcome) > -DOUBT_BYTES)
        trials = try_other_policies(merger, best, trials);
    for (; trials && best->members.count > 2 && !merger->options->force; trials--) {
        int64_t loss = 0;
        size_t weakest = find_weakest(group, best, &loss);
        /* The worse the estimate proved, the less a member's estimated share can be trusted. */
        int64_t error = MAX(best->estimate - outcome_gain(&best->outcome), 0);
        if (loss >= DOUBT_BYTES / 2 + error / 2)
            return;
        Variant other = plan_variant(group, without(&group->arena, &best->members, weakest));
        if (!keep_if_better(merger, best, &other))
            return;
    }
}

/* A large group takes members without planning them, so some may prove too hot for it. */
static MemberList affordable_members(Group *group, const Variant *variant)
{
    MemberList rest = {0};
    for (uint32_t i = 0; i < variant->members.count; i++) {
        Member member = variant->members.items[i];
        if (charge_member(variant->plan, &group->merger->target, i) <=
            guess_body_bytes(member.body))
            VECTOR_PUSH(&group->arena, &rest, member);
        else
            group_note_miss(group, member.candidate, (Miss){.reason = REASON_SPEED});
    }
    return rest;
}

static Variant first_variant(Group *group)
{
    MemberList members = {group->members.items, group->best_count, group->best_count};
    Variant variant = plan_variant(group, members);
    MemberList affordable = affordable_members(group, &variant);
    if (affordable.count >= 2 && affordable.count < members.count)
        variant = plan_variant(group, affordable);
    while (variant.members.count > 2 && !group->merger->options->force) {
        int64_t loss = 0;
        size_t weakest = find_weakest(group, &variant, &loss);
        if (loss >= 0)
            break;
        variant = plan_variant(group, without(&group->arena, &variant.members, weakest));
    }
    return variant;
}

bool settle_group(Group *group)
{
    Merger *merger = group->merger;
    if (group->best_count < 2)
        return false;
    Variant best = first_variant(group);
    if (!find_sound_variant(group, &best))
        return false;
    improve(group, &best);
    if (outcome_gain(&best.outcome) <= 0 && !merger->options->force)
        return false;
    if (!commit_is_admitted(merger, &best.outcome))
        return false;
    constants_deliver(best.plan, &merger->target, best.policy);
    commit_plan(merger, best.plan, &best.outcome, best.aligner);
    return true;
}
