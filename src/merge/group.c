#include "merge/group.h"

#include "merge/charge.h"
#include "merge/estimate.h"
#include "merge/guess.h"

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
};

static void add_member(Group *group, uint32_t candidate, const Placement *placement)
{
    const Body *body = merger_body(group->merger, candidate);
    align_add(&group->arena, &group->alignment, body, placement);
    Member member = {.candidate = candidate,
                     .body = body,
                     .rows = group->alignment.members.items[group->members.count].rows,
                     .usage = merger_usage(group->merger, candidate),
                     .weights = merger_weights(group->merger, candidate)};
    VECTOR_PUSH(&group->arena, &group->members, member);
}

void group_start(Group *group, Merger *merger, uint32_t seed)
{
    *group = (Group){.merger = merger,
                     .originals = merger_at(merger, seed)->originals,
                     .most_frame_bytes = INT64_MAX,
                     .best_count = 1,
                     .best_saving = INT64_MIN};
    Placement placement = align_place(&group->arena, &group->alignment, merger_body(merger, seed));
    add_member(group, seed, &placement);
}

bool group_is_full(const Group *group)
{
    return group->originals >= group->merger->options->max_group;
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
    if (a->family != b->family)
        return have_same_section(a->function, b->function) ? REASON_DIFFERENT_SETTINGS
                                                           : REASON_DIFFERENT_SECTION;
    if (merger_is_too_hot(merger, seed) || merger_is_too_hot(merger, other))
        return REASON_SPEED;

    /* A dispatch between a tail call and its return would turn a loop into a recursion. */
    bool loops = merger_at(merger, seed)->loops_by_tail_calls ||
                 merger_at(merger, other)->loops_by_tail_calls;
    return loops && a->structure != b->structure ? REASON_TAIL_RECURSION : REASON_NONE;
}

/* Returns the saving that is left after the charge. */
static int64_t estimate_group(Group *group, int64_t *charge)
{
    Arena scratch = {0};
    Policy policy = POLICY_ARGUMENTS;
    Plan *plan = plan_build(&scratch, &group->alignment, group->members.items,
                            (uint32_t)group->members.count);
    int64_t saving = estimate_best_saving(plan, &group->merger->target, &policy);
    *charge = charge_plan(plan, &group->merger->target);
    arena_release(&scratch);
    return saving;
}

/* The score alone flatters a newcomer, since a large group has rows for nearly anything. */
static bool resembles_group(const Group *group, const Body *body, const Placement *placement)
{
    if (placement->repeats_member)
        return true;
    if (group->merger->options->force)
        return group->alignment.rows.count <
               MAX_FORCED_STRETCH * (group->members.items[0].body->steps.count + body->steps.count);
    int64_t weight = 0;
    for (size_t i = 0; i < body->steps.count; i++)
        weight += align_step_weight(&body->steps.items[i]);
    return placement->score * 4 >= weight * 3;
}

/* A shared frame is at least as large as any member's. This compiles the members, which a trial
 * would have to do anyway. */
static Reason check_frames(Group *group, uint32_t candidate)
{
    Merger *merger = group->merger;
    uint32_t pair[] = {group->members.items[0].candidate, candidate};
    if (!merger_measure(merger, pair, COUNT_OF(pair)))
        return REASON_UNMEASURABLE;
    int64_t least = group->least_frame_bytes;
    int64_t most = group->most_frame_bytes;
    for (size_t i = 0; i < COUNT_OF(pair); i++) {
        least = MAX(least, (int64_t)merger_at(merger, pair[i])->size.frame_bytes);
        most = MIN(most, merger_largest_frame(merger, pair[i]));
    }
    if (least > most)
        return REASON_FRAME_GROWTH;
    group->least_frame_bytes = least;
    group->most_frame_bytes = most;
    return REASON_NONE;
}

/* Judges a newcomer by planning the whole group with it. */
static Reason add_planned(Group *group, uint32_t candidate, const Placement *placement,
                          bool more_to_come)
{
    Alignment before = align_copy(&group->arena, &group->alignment);
    int64_t least_saving = group->saving;
    if (group->members.count == 1)
        least_saving = more_to_come ? -MAX_INVESTMENT_BYTES : -MAX_INVESTMENT_BYTES / 2;
    add_member(group, candidate, placement);
    int64_t charge;
    int64_t saving = estimate_group(group, &charge);
    Reason reason = REASON_NONE;
    if (saving <= least_saving)
        reason = charge && saving + charge > MAX(least_saving, 0) ? REASON_SPEED : REASON_NO_SAVING;
    if (saving > MAX(least_saving, 0))
        reason = check_frames(group, candidate);
    if (reason == REASON_NONE) {
        group->saving = saving;
    } else {
        group->alignment = before;
        group->members.count--;
    }
    return reason;
}

static Reason add_if_it_pays(Group *group, uint32_t candidate, bool more_to_come)
{
    Merger *merger = group->merger;
    const Body *body = merger_body(merger, candidate);
    Placement placement = align_place(&group->arena, &group->alignment, body);
    int64_t rough = placement.score + guess_function_bytes(body) -
                    estimate_entry_bytes(merger_usage(merger, candidate), TYPICAL_CALL_BYTES);
    if (rough <= 0 && !merger->options->force)
        return REASON_NO_SAVING;
    if (!merger->options->force && group->members.count < LARGEST_PLANNED_GROUP)
        return add_planned(group, candidate, &placement, more_to_come);
    Reason reason = resembles_group(group, body, &placement) ? check_frames(group, candidate)
                                                             : REASON_NO_SAVING;
    if (reason == REASON_NONE) {
        add_member(group, candidate, &placement);
        group->saving += MAX(rough, 1);
    }
    return reason;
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
        miss.reason = add_if_it_pays(group, candidate, more_to_come);
    if (miss.reason != REASON_NONE) {
        merger_note_miss(merger, seed, miss);
        merger_note_miss(merger, candidate, miss);
        return false;
    }
    group->originals += merger_at(merger, candidate)->originals;
    if (group->saving > group->best_saving) {
        group->best_saving = group->saving;
        group->best_count = (uint32_t)group->members.count;
    }
    return true;
}
