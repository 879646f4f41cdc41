#include "merge/estimate.h"

#include "merge/charge.h"
#include "merge/guess.h"

/* Fitted to the true bytes of 600 trials on five programs of the size benchmark. They exceed the
 * instructions' own bytes because they include the moves and spills that come with them. */
enum {
    SHARED_PERCENT = 120,
    SELECT_BYTES = 11,
    EDGE_SELECT_BYTES = 18,
    COLUMN_USE_BYTES = 5,
    FORK_BYTES = 12,
    FURTHER_ARM_BYTES = 13,
    ENTRY_ARM_BYTES = 5, /* no value is live yet but the arguments */
    UNSHARED_GROWTH_PERCENT = 4,
    CROWDING_DIVISOR = 14,
};

enum {
    IDENTIFIER_BYTES = 3,
    STACK_ARGUMENT_BYTES = 6,   /* push it, pop it, and tell the unwinder of both */
    RETURNING_THUNK_BYTES = 14, /* what a thunk adds when it cannot jump */
};

int64_t estimate_entry_bytes(const Body *body, Usage usage, int64_t call_bytes)
{
    int64_t thunk = guess_thunk_bytes(body) + call_bytes;
    return usage.must_stay ? thunk : MIN(thunk, usage.calls * call_bytes);
}

bool estimate_could_pay_alone(const Body *body, Usage usage)
{
    return guess_function_bytes(body) >
           estimate_entry_bytes(body, usage, IDENTIFIER_BYTES) + ENTRY_ARM_BYTES;
}

static int64_t selection_bytes(const Selection *selection, int64_t select_bytes)
{
    int64_t bytes = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        const Choice *choice = &selection->choices[i];
        bytes += i ? select_bytes : 0;
        bytes += choice->kind == SOURCE_COLUMN ? COLUMN_USE_BYTES : 0;
    }
    return bytes;
}

static int64_t fork_bytes(const Plan *plan, const Fork *fork)
{
    int64_t bytes =
        fork->arms.count > 1 ? FORK_BYTES + ((int64_t)fork->arms.count - 2) * FURTHER_ARM_BYTES : 0;
    for (size_t i = 0; i < fork->arms.count; i++) {
        const Arm *arm = &fork->arms.items[i];
        for (size_t j = 0; arm->moves && j < plan->rows[arm->target].joins.count; j++)
            bytes += selection_bytes(&arm->moves[j], EDGE_SELECT_BYTES);
    }
    return bytes;
}

static int64_t row_dispatch_bytes(const Plan *plan, const Row *row)
{
    int64_t bytes = 0;
    for (uint32_t i = 0; i < row_step(row)->operand_count; i++)
        bytes += selection_bytes(&row->operands[i], SELECT_BYTES);
    for (uint32_t exit = 0; exit < row->exit_count; exit++)
        if (row->exits[exit]->exit == exit)
            bytes += fork_bytes(plan, row->exits[exit]);
    return bytes;
}

static int64_t body_saving(const Plan *plan)
{
    int64_t saving = -((int64_t)plan->entry.arms.count - 1) * ENTRY_ARM_BYTES;
    int64_t shared = 0;
    int64_t unshared = 0;
    for (size_t i = 0; i < plan->order.count; i++) {
        const Row *row = &plan->rows[plan->order.items[i]];
        saving -= row_dispatch_bytes(plan, row);
        for (size_t j = 1; j < row->entries.count; j++)
            shared += row->entries.items[j].step->bytes;
        unshared += row->entries.count < plan->member_count ? row_step(row)->bytes : 0;
    }
    saving += (shared * SHARED_PERCENT - unshared * UNSHARED_GROWTH_PERCENT) / 100;
    /* Each dispatch also adds to the register pressure at all the others. */
    saving -= (int64_t)plan->dispatch_count * plan->dispatch_count / CROWDING_DIVISOR;
    int64_t largest = 0;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        saving += guess_function_bytes(plan->members[i].body);
        largest = MAX(largest, guess_function_bytes(plan->members[i].body));
    }
    return saving - largest;
}

static int64_t member_entry_bytes(const Plan *plan, const Target *target, uint32_t index)
{
    const Member *member = &plan->members[index];
    int64_t call_bytes = plan->has_identifier ? IDENTIFIER_BYTES : 0;
    for (size_t i = 0; i < plan->columns.count; i++) {
        const Column *column = &plan->columns.items[i];
        if (column->delivery == DELIVER_ARGUMENT && column->values[index])
            call_bytes += guess_constant_bytes(column->values[index]);
    }
    uint32_t free = MAX(target->argument_registers, LLVMCountParams(member->body->function));
    bool needs_stack = plan->parameter_count > free;
    if (needs_stack)
        call_bytes += (int64_t)(plan->parameter_count - free) * STACK_ARGUMENT_BYTES;
    return estimate_entry_bytes(member->body, member->usage, call_bytes) +
           (needs_stack && member->usage.must_stay ? RETURNING_THUNK_BYTES : 0);
}

static int64_t delivery_bytes(Plan *plan, const Target *target, Policy policy)
{
    int64_t bytes = constants_deliver(plan, target, policy);
    if (plan->has_identifier && plan->members[0].body->makes_calls)
        bytes += GUESS_KEEP_BYTES;
    for (uint32_t i = 0; i < plan->member_count; i++)
        bytes += member_entry_bytes(plan, target, i);
    return bytes + charge_plan(plan, target);
}

int64_t estimate_saving(Plan *plan, const Target *target, Policy policy)
{
    return body_saving(plan) - delivery_bytes(plan, target, policy);
}

int64_t estimate_best_saving(Plan *plan, const Target *target, Policy *policy)
{
    int64_t least = INT64_MAX;
    for (Policy each = 0; each < (plan->columns.count ? POLICY_COUNT : 1); each++) {
        int64_t bytes = delivery_bytes(plan, target, each);
        if (bytes < least) {
            least = bytes;
            *policy = each;
        }
    }
    return estimate_saving(plan, target, *policy);
}
