/* Follows a member's path through the shared body, and weighs whatever it would not have run on its
 * own by the heat of the place. */
#include "merge/charge.h"

#include "merge/guess.h"

#include <stdlib.h>

/* In the estimate's unit, about one simple instruction, as counted in x86-64 code. */
enum {
    ARGUMENT_COST = 1,
    STACK_ARGUMENT_COST = 3, /* stored, loaded and popped */
    KEEP_COST = 3,           /* copied to a register that is saved and restored */
    THUNK_COST = 2,          /* a jump, to another cache line */
    TABLE_ROW_COST = 2,
    SELECT_COST = 3, /* a test, the other value and the choice */
    FORK_COST = 3,   /* a test, a branch, and the jump back to shared code */
    FURTHER_ARM_COST = 1,
    SPILL_COST = 1,
    /* What an instruction loses with its constant operand. */
    INDIRECT_CALL_COST = 4,
    MULTIPLICATION_COST = 2,
    DIVISION_COST = 25,
    LIBRARY_CALL_COST = 25, /* of a copy or a fill that was inline */
};

enum {
    STRIDE_OPERAND = 3, /* of a STEP_ADDRESS */
    SPILL_BYTES = 8,
};

/* Far above any saving, and far from overflow when summed. */
static const double HIGHEST_CHARGE = 1e9;

static int64_t as_bytes(double charge)
{
    return (int64_t)(MIN(charge, HIGHEST_CHARGE) + 0.5);
}

static double column_cost(const Plan *plan, const Column *column)
{
    switch (column->delivery) {
    case DELIVER_SELECT:
        return SELECT_COST * (double)(plan->member_count - 1);
    case DELIVER_LINEAR:
    case DELIVER_RELATIVE_TABLE:
        return 2;
    case DELIVER_ARGUMENT:
    case DELIVER_TABLE:
        break;
    }
    return 1;
}

/* Every choice is computed, whichever member runs. */
static double selection_cost(const Plan *plan, const Selection *selection)
{
    double cost = 0;
    for (uint32_t i = 0; i < selection->count; i++) {
        const Choice *choice = &selection->choices[i];
        cost += i ? SELECT_COST : 0;
        if (choice->kind == SOURCE_COLUMN)
            cost +=
                column_cost(plan, &plan->columns.items[choice->index]) + (choice->constant != NULL);
    }
    return cost;
}

static double lost_constant_cost(const Step *step, uint32_t operand)
{
    if (step->kind == STEP_ADDRESS)
        return operand == STRIDE_OPERAND ? MULTIPLICATION_COST : 0;
    uint32_t position = step->operands[operand].position;
    switch (LLVMGetInstructionOpcode(step->instruction)) {
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem:
        return position == 1 ? DIVISION_COST : 0;
    case LLVMMul:
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return MULTIPLICATION_COST;
    case LLVMCall:
    case LLVMInvoke:
        if (LLVMIsAMemIntrinsic(step->instruction))
            return LLVMIsAConstantInt(step->operands[operand].constant) ? LIBRARY_CALL_COST : 0;
        return position + 1 == (uint32_t)LLVMGetNumOperands(step->instruction) ? INDIRECT_CALL_COST
                                                                               : 0;
    default:
        return 0;
    }
}

static double operands_cost(const Plan *plan, const Row *row, const Step *step)
{
    double cost = 0;
    for (uint32_t i = 0; i < step->operand_count; i++) {
        double own = selection_cost(plan, &row->operands[i]);
        cost += own + (own > 0 && step->operands[i].constant ? lost_constant_cost(step, i) : 0);
    }
    return cost;
}

static int compare_indices(const void *left, const void *right)
{
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static double fork_cost(const Plan *plan, const Fork *fork, uint32_t member)
{
    size_t arms = fork->arms.count;
    double cost = arms > 1 ? FORK_COST + (FURTHER_ARM_COST * (double)(arms - 2)) : 0;
    for (size_t i = 0; i < arms; i++) {
        const Arm *arm = &fork->arms.items[i];
        if (!arm->moves || (arms > 1 && !bsearch(&member, arm->members.items, arm->members.count,
                                                 sizeof member, compare_indices)))
            continue;
        for (size_t j = 0; j < plan->rows[arm->target].joins.count; j++)
            cost += selection_cost(plan, &arm->moves[j]);
    }
    return cost;
}

static double arguments_cost(const Plan *plan, const Target *target, const Body *body)
{
    uint32_t own = LLVMCountParams(body->function);
    uint32_t added = plan->parameter_count - (uint32_t)plan->parameters.count;
    uint32_t in_registers = MAX(target->argument_registers, own);
    uint32_t on_stack = plan->parameter_count - MIN(plan->parameter_count, in_registers);
    return (added * ARGUMENT_COST) + (on_stack * STACK_ARGUMENT_COST);
}

static double entry_cost(const Plan *plan, const Target *target, uint32_t index)
{
    const Member *member = &plan->members[index];
    bool has_table = false;
    for (size_t i = 0; i < plan->columns.count; i++)
        has_table |= column_is_in_table(&plan->columns.items[i]);
    size_t kept = plan->parameter_count - plan->parameters.count + has_table;
    return arguments_cost(plan, target, member->body) + fork_cost(plan, &plan->entry, index) +
           (has_table ? TABLE_ROW_COST : 0) + (member->usage.must_stay ? THUNK_COST : 0) +
           (member->body->makes_calls ? (double)kept * KEEP_COST : 0);
}

static double step_charge(const Plan *plan, const Target *target, uint32_t index, size_t at)
{
    const Member *member = &plan->members[index];
    const Step *step = &member->body->steps.items[at];
    const Row *row = &plan->rows[member->rows[at]];
    double cost = operands_cost(plan, row, step);
    if (step->kind == STEP_SELF_CALL)
        cost += arguments_cost(plan, target, member->body);
    double charge = member->weights[at] * cost;
    for (uint32_t exit = 0; exit < row->exit_count; exit++) {
        /* An edge runs no more often than either of its ends. */
        double weight = member->weights[at];
        if (exit < step->edge_count)
            weight = MIN(weight, member->weights[step->edges[exit].target]);
        if (row->exits[exit]->exit == exit)
            charge += weight * fork_cost(plan, row->exits[exit], index);
    }
    return charge;
}

int64_t charge_member(const Plan *plan, const Target *target, uint32_t index)
{
    const Member *member = &plan->members[index];
    if (!member->weights)
        return 0;
    double charge = member->weights[0] * entry_cost(plan, target, index);
    for (size_t at = 0; at < member->body->steps.count; at++)
        charge += step_charge(plan, target, index, at);
    return as_bytes(charge);
}

int64_t charge_plan(const Plan *plan, const Target *target)
{
    int64_t charge = 0;
    for (uint32_t i = 0; i < plan->member_count; i++)
        charge += charge_member(plan, target, i);
    return charge;
}

int64_t charge_thunk(const double *weights)
{
    return weights ? as_bytes(weights[0] * THUNK_COST) : 0;
}

/* A larger frame shows that registers ran out, but not where, so the worst place is assumed. */
int64_t charge_frame_growth(const Body *body, const double *weights, int64_t growth_bytes)
{
    if (!weights || growth_bytes < SPILL_BYTES)
        return 0;
    double hottest = 0;
    for (size_t i = 0; i < body->steps.count; i++)
        hottest = MAX(hottest, weights[i]);
    return as_bytes(hottest * SPILL_COST);
}

bool charge_is_prohibitive(const Body *body, const double *weights)
{
    return weights && as_bytes(weights[0] * ARGUMENT_COST) > guess_body_bytes(body);
}
