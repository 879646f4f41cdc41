#include "merge/group.h"

#include "merge/charge.h"
#include "merge/estimate.h"
#include "merge/guess.h"
#include "merge/lifetimes.h"

enum {
    /* Up to this size a newcomer is judged by planning the whole group. Beyond it, by its own
     * alignment score, which keeps the work linear in the number of members. */
    LARGEST_PLANNED_GROUP = 12,
    /* How far below zero the estimate for the first pair may be. */
    MAX_INVESTMENT_BYTES = 40,
    /* The call bytes of a typical member: an identifier and a small constant. */
    TYPICAL_CALL_BYTES = 4,
    /* Even forced groups end somewhere: at this many rows for each step of a pair. */
    MAX_FORCED_STRETCH = 4,
    /* Of the frame limit, this much is left for the registers that a merge saves and spills. */
    REGISTER_BYTES = 64,
    /* Recursive members that shared less than this nearly always outgrew their limit in the trial.
     */
    LEAST_RECURSIVE_SHARE_PERCENT = 35,
};

/* A candidate, and where its steps would go among the group's rows. */
typedef struct {
    uint32_t candidate;
    const Body *body;
    Placement placement;
} Newcomer;

static Newcomer place_newcomer(Group *group, uint32_t candidate)
{
    const Body *body = merger_body(group->merger, candidate);
    return (Newcomer){candidate, body, align_place(&group->arena, &group->alignment, body)};
}

static Member align_member(Merger *merger, Arena *arena, Alignment *alignment,
                           const Newcomer *newcomer)
{
    align_add(arena, alignment, newcomer->body, &newcomer->placement);
    return (Member){.candidate = newcomer->candidate,
                    .body = newcomer->body,
                    .rows = alignment->members.items[alignment->members.count - 1].rows,
                    .usage = merger_usage(merger, newcomer->candidate),
                    .weights = merger_weights(merger, newcomer->candidate)};
}

static void add_member(Group *group, const Newcomer *newcomer)
{
    Member member = align_member(group->merger, &group->arena, &group->alignment, newcomer);
    VECTOR_PUSH(&group->arena, &group->members, member);
    group->has_recursive_member |= merger_at(group->merger, newcomer->candidate)->is_recursive;
}

static int64_t slot_bytes_of(Merger *merger, uint32_t candidate)
{
    Candidate *own = merger_at(merger, candidate);
    if (own->slot_bytes >= 0)
        return own->slot_bytes;
    const Body *body = merger_body(merger, candidate);
    size_t slots = 0;
    own->slot_bytes = 0;
    for (size_t i = 0; i < body->locals.count; i++) {
        slots += body->locals.items[i].kind == LOCAL_SLOT;
        own->slot_bytes += (int64_t)body->locals.items[i].size_bytes;
    }
    if (slots < 2)
        return own->slot_bytes;
    Arena scratch = {0};
    Alignment alone = {0};
    Placement placement = align_place(&scratch, &alone, body);
    align_add(&scratch, &alone, body, &placement);
    Member member = {.body = body, .rows = alone.members.items[0].rows};
    own->slot_bytes = (int64_t)lifetimes_place(plan_build(&scratch, &alone, &member, 1));
    arena_release(&scratch);
    return own->slot_bytes;
}

/* The most that a shared body's slots may take, for this member's sake. */
static int64_t most_slot_bytes(Merger *merger, uint32_t candidate)
{
    int64_t allowance = merger_frame_allowance(merger, candidate);
    return slot_bytes_of(merger, candidate) + allowance - MIN(allowance / 2, REGISTER_BYTES);
}

void group_start(Group *group, Merger *merger, uint32_t seed)
{
    *group = (Group){.merger = merger,
                     .originals = merger_at(merger, seed)->originals,
                     .best_count = 1,
                     .best_saving = INT64_MIN};
    Newcomer first = place_newcomer(group, seed);
    add_member(group, &first);
}

bool group_is_full(const Group *group)
{
    return group->originals >= group->merger->options->max_group;
}

void group_note_miss(const Group *group, uint32_t candidate, Miss miss)
{
    if (!group->is_bundle)
        merger_note_miss(group->merger, candidate, miss);
}

static bool have_same_section(LLVMValueRef a, LLVMValueRef b)
{
    const char *first = LLVMGetSection(a);
    const char *second = LLVMGetSection(b);
    return strcmp(first ? first : "", second ? second : "") == 0;
}

static Reason find_obstacle(Merger *merger, uint32_t seed, uint32_t other)
{
    const Body *a = merger_body(merger, seed);
    const Body *b = merger_body(merger, other);
    /* First, since a profile gives cold functions other settings than their hot relatives. */
    if (merger_is_too_hot(merger, seed) || merger_is_too_hot(merger, other))
        return REASON_SPEED;
    if (a->family != b->family)
        return have_same_section(a->function, b->function) ? REASON_DIFFERENT_SETTINGS
                                                           : REASON_DIFFERENT_SECTION;

    /* A dispatch between a tail call and its return would turn a loop into a recursion. */
    bool loops = merger_at(merger, seed)->loops_by_tail_calls ||
                 merger_at(merger, other)->loops_by_tail_calls;
    return loops && a->structure != b->structure ? REASON_TAIL_RECURSION : REASON_NONE;
}

static int64_t weight_of(const Body *body)
{
    int64_t weight = 0;
    for (size_t i = 0; i < body->steps.count; i++)
        weight += align_step_weight(&body->steps.items[i]);
    return weight;
}

/* Unlike code needs registers of its own, and a recursive member has no room to save them. */
static bool crowds_recursion(const Group *group, const Newcomer *newcomer)
{
    bool is_recursive =
        group->has_recursive_member || merger_at(group->merger, newcomer->candidate)->is_recursive;
    return is_recursive && !newcomer->placement.repeats_member &&
           group->merger->options->max_frame_growth != OPTION_UNLIMITED &&
           newcomer->placement.score * 100 <
               LEAST_RECURSIVE_SHARE_PERCENT *
                   MAX(weight_of(newcomer->body), weight_of(group->members.items[0].body));
}

/* The score alone flatters a newcomer, since a large group has rows for nearly anything. */
static bool resembles_group(const Group *group, const Body *body, const Placement *placement)
{
    if (placement->repeats_member)
        return true;
    if (group->merger->options->force)
        return group->alignment.rows.count <
               MAX_FORCED_STRETCH * (group->members.items[0].body->steps.count + body->steps.count);
    return placement->score * 4 >= weight_of(body) * 3;
}

/* A shared frame holds at least the slots of each member. */
static bool slots_may_fit(Group *group, uint32_t candidate)
{
    uint32_t seed = group->members.items[0].candidate;
    if (group->members.count == 1) {
        group->least_slot_bytes = slot_bytes_of(group->merger, seed);
        group->most_slot_bytes = most_slot_bytes(group->merger, seed);
    }
    return slot_bytes_of(group->merger, candidate) <= group->most_slot_bytes &&
           group->least_slot_bytes <= most_slot_bytes(group->merger, candidate);
}

typedef struct {
    int64_t saving; /* after the charge */
    int64_t charge;
    bool outgrows_frames;
} Prospect;

/* Plans the whole group with the newcomer, and leaves the group as it was. */
static Prospect plan_with(Group *group, const Newcomer *newcomer, int64_t least_saving)
{
    Arena scratch = {0};
    Alignment alignment = align_copy(&scratch, &group->alignment);
    uint32_t count = (uint32_t)group->members.count;
    Member *members = ARENA_NEW(&scratch, Member, count + 1);
    memcpy(members, group->members.items, count * sizeof(Member));
    members[count] = align_member(group->merger, &scratch, &alignment, newcomer);
    Policy policy = POLICY_ARGUMENTS;
    Plan *plan = plan_build(&scratch, &alignment, members, count + 1);
    Prospect prospect = {.saving = estimate_best_saving(plan, &group->merger->target, &policy)};
    prospect.charge = charge_plan(plan, &group->merger->target);
    prospect.outgrows_frames =
        prospect.saving > least_saving &&
        (int64_t)lifetimes_place(plan) >
            MIN(group->most_slot_bytes, most_slot_bytes(group->merger, newcomer->candidate));
    arena_release(&scratch);
    return prospect;
}

/* What a newcomer must save to be worth compiling, alone and within the shared body. */
static int64_t price_of(const Merger *merger, const Newcomer *newcomer)
{
    size_t steps = newcomer->body->steps.count;
    size_t work = merger_at(merger, newcomer->candidate)->is_measured ? 0 : steps;
    for (size_t i = 0; i < steps; i++)
        work += newcomer->placement.rows[i] == NO_INDEX;
    return effort_price(&merger->effort, work);
}

/* Judges a newcomer by planning the whole group with it. */
static Reason add_planned(Group *group, const Newcomer *newcomer, bool more_to_come)
{
    int64_t least_saving = group->saving;
    if (group->members.count == 1)
        least_saving = more_to_come ? -MAX_INVESTMENT_BYTES : -MAX_INVESTMENT_BYTES / 2;
    least_saving += price_of(group->merger, newcomer);
    Prospect prospect = plan_with(group, newcomer, least_saving);
    if (prospect.outgrows_frames)
        return REASON_FRAME_GROWTH;
    if (prospect.saving <= least_saving)
        return prospect.charge && prospect.saving + prospect.charge > MAX(least_saving, 0)
                   ? REASON_SPEED
                   : REASON_NO_SAVING;
    add_member(group, newcomer);
    group->saving = prospect.saving;
    return REASON_NONE;
}

static Reason add_if_it_pays(Group *group, uint32_t candidate, bool more_to_come)
{
    Merger *merger = group->merger;
    Newcomer newcomer = place_newcomer(group, candidate);
    int64_t rough =
        newcomer.placement.score + guess_function_bytes(newcomer.body) -
        estimate_entry_bytes(newcomer.body, merger_usage(merger, candidate), TYPICAL_CALL_BYTES);
    if (!merger->options->force && rough <= price_of(merger, &newcomer))
        return REASON_NO_SAVING;
    if (!merger->options->force && crowds_recursion(group, &newcomer))
        return REASON_FRAME_GROWTH;
    if (!merger->options->force && group->members.count < LARGEST_PLANNED_GROUP)
        return add_planned(group, &newcomer, more_to_come);
    if (!resembles_group(group, newcomer.body, &newcomer.placement))
        return REASON_NO_SAVING;
    add_member(group, &newcomer);
    group->saving += MAX(rough, 1);
    return REASON_NONE;
}

bool group_offer(Group *group, uint32_t candidate, bool more_to_come)
{
    Merger *merger = group->merger;
    uint32_t seed = group->members.items[0].candidate;
    if (group->originals + merger_at(merger, candidate)->originals > merger->options->max_group ||
        !merger_is_open(merger, seed))
        return false;
    Miss miss = {.reason = find_obstacle(merger, seed, candidate)};
    if (miss.reason == REASON_NONE)
        miss.reason = slots_may_fit(group, candidate)
                          ? add_if_it_pays(group, candidate, more_to_come)
                          : REASON_FRAME_GROWTH;
    if (miss.reason != REASON_NONE) {
        group_note_miss(group, seed, miss);
        group_note_miss(group, candidate, miss);
        return false;
    }
    group->originals += merger_at(merger, candidate)->originals;
    group->least_slot_bytes = MAX(group->least_slot_bytes, slot_bytes_of(merger, candidate));
    group->most_slot_bytes = MIN(group->most_slot_bytes, most_slot_bytes(merger, candidate));
    if (group->saving > group->best_saving) {
        group->best_saving = group->saving;
        group->best_count = (uint32_t)group->members.count;
    }
    return true;
}
