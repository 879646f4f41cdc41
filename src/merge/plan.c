/* Builds a plan in time proportional to the members' total length. */
#include "merge/plan.h"

#include "merge/constants.h"
#include "merge/signature.h"
#include "merge/variables.h"
#include "support/hash.h"

/* What one member wants an operand to be. */
typedef struct {
    uint32_t member;
    const Operand *operand; /* NULL where anything will do */
} Want;

static void add_entries(Plan *plan)
{
    Map leaders = {0};
    for (uint32_t i = 0; i < plan->member_count; i++) {
        Member *member = &plan->members[i];
        if (map_get(&leaders, map_key(member->rows)) == NO_INDEX)
            map_put(plan->arena, &leaders, map_key(member->rows), i);
        member->leader = map_get(&leaders, map_key(member->rows));
        for (size_t at = 0; at < member->body->steps.count; at++)
            VECTOR_PUSH(plan->arena, &plan->rows[member->rows[at]].entries,
                        (Entry){i, &member->body->steps.items[at]});
    }
}

static void add_to_fork(Plan *plan, Fork *fork, uint32_t member, uint32_t target)
{
    size_t at = 0;
    while (at < fork->arms.count && fork->arms.items[at].target != target)
        at++;
    if (at == fork->arms.count) {
        VECTOR_PUSH(plan->arena, &fork->arms, (Arm){.target = target});
        plan->rows[target].predecessors++;
    }
    VECTOR_PUSH(plan->arena, &fork->arms.items[at].members, member);
}

static uint32_t next_row(const Plan *plan, const Entry *entry, uint32_t exit)
{
    const Member *member = &plan->members[entry->member];
    if (entry->step->ends_block)
        return member->rows[entry->step->edges[exit].target];
    return member->rows[entry->step - member->body->steps.items + 1];
}

static bool exits_agree(const Plan *plan, const Row *row, uint32_t a, uint32_t b)
{
    for (size_t i = 0; i < row->entries.count; i++)
        if (next_row(plan, &row->entries.items[i], a) != next_row(plan, &row->entries.items[i], b))
            return false;
    return true;
}

static void finish_fork(Plan *plan, const Fork *fork)
{
    plan->dispatch_count += fork->arms.count > 1;
    for (size_t i = 0; i < fork->arms.count; i++) {
        Row *target = &plan->rows[fork->arms.items[i].target];
        target->starts_block |= fork->arms.count > 1 || target->predecessors > 1 ||
                                row_step(target)->kind == STEP_LABEL;
    }
}

static void add_exits(Plan *plan, Row *row)
{
    const Step *step = row_step(row);
    Map earlier = {0};
    row->exit_count = step->ends_block ? step->edge_count : 1;
    row->exits = ARENA_NEW(plan->arena, Fork *, row->exit_count);
    for (uint32_t exit = 0; exit < row->exit_count; exit++) {
        if (row->exit_count > 2) {
            uint64_t targets = 0;
            for (size_t i = 0; i < row->entries.count; i++)
                targets = hash_add(targets, next_row(plan, &row->entries.items[i], exit));
            uint32_t twin = map_get(&earlier, targets);
            if (twin != NO_INDEX && exits_agree(plan, row, twin, exit)) {
                row->exits[exit] = row->exits[twin];
                continue;
            }
            map_put(plan->arena, &earlier, targets, exit);
        }
        Fork *fork = row->exits[exit] = ARENA_NEW(plan->arena, Fork, 1);
        fork->exit = exit;
        for (size_t i = 0; i < row->entries.count; i++)
            add_to_fork(plan, fork, row->entries.items[i].member,
                        next_row(plan, &row->entries.items[i], exit));
        finish_fork(plan, fork);
    }
}

static bool is_wanted(const Want *want)
{
    return want->operand && !(want->operand->constant && LLVMIsPoison(want->operand->constant));
}

/* One choice serves all the constants: the constant itself, or a column if they differ. */
static Choice choose_constants(Plan *plan, const Want *wants, size_t count, LLVMValueRef first)
{
    bool differ = false;
    for (size_t i = 0; i < count; i++)
        differ |= is_wanted(&wants[i]) && wants[i].operand->constant &&
                  wants[i].operand->constant != first;
    if (!differ)
        return (Choice){.kind = SOURCE_CONSTANT, .constant = first};
    LLVMValueRef *values = ARENA_NEW(plan->arena, LLVMValueRef, plan->member_count);
    for (size_t i = 0; i < count; i++)
        if (is_wanted(&wants[i]))
            values[wants[i].member] = wants[i].operand->constant;
    return constants_choose(plan, LLVMTypeOf(first), values);
}

static size_t find_choice(const Plan *plan, const Choice *choices, size_t count, const Want *want)
{
    const Operand *operand = want->operand;
    size_t at = 0;
    for (; at < count; at++) {
        if (operand->constant
                ? choices[at].kind != SOURCE_VARIABLE
                : choices[at].kind == SOURCE_VARIABLE &&
                      choices[at].index == plan->members[want->member].variables[operand->local])
            break;
    }
    return at;
}

static Selection select_operand(Plan *plan, const Want *wants, size_t count)
{
    VECTOR(Choice) choices = {0};
    for (size_t i = 0; i < count; i++) {
        if (!is_wanted(&wants[i]) ||
            find_choice(plan, choices.items, choices.count, &wants[i]) < choices.count)
            continue;
        const Operand *operand = wants[i].operand;
        Choice choice = {.kind = SOURCE_VARIABLE};
        if (operand->constant)
            choice = choose_constants(plan, wants, count, operand->constant);
        else
            choice.index = plan->members[wants[i].member].variables[operand->local];
        VECTOR_PUSH(plan->arena, &choices, choice);
    }
    for (size_t i = 0; choices.count > 1 && i < count; i++) {
        if (!is_wanted(&wants[i]))
            continue;
        Choice *choice = &choices.items[find_choice(plan, choices.items, choices.count, &wants[i])];
        VECTOR_PUSH(plan->arena, &choice->members, wants[i].member);
    }
    plan->dispatch_count += choices.count > 1;
    return (Selection){choices.items, (uint32_t)choices.count};
}

static void select_operands(Plan *plan, Row *row, Want *wants)
{
    uint32_t count = row_step(row)->operand_count;
    row->operands = ARENA_NEW(plan->arena, Selection, count);
    for (uint32_t operand = 0; operand < count; operand++) {
        for (size_t i = 0; i < row->entries.count; i++)
            wants[i] = (Want){row->entries.items[i].member,
                              &row->entries.items[i].step->operands[operand]};
        row->operands[operand] = select_operand(plan, wants, row->entries.count);
    }
}

/* `joins` leads from a variable to its place among a label's joins. */
static void add_joins(Plan *plan, uint32_t label, Map *joins)
{
    Row *row = &plan->rows[label];
    for (size_t i = 0; i < row->entries.count; i++) {
        const Entry *entry = &row->entries.items[i];
        for (uint32_t phi = 0; phi < entry->step->phi_count; phi++) {
            uint32_t variable =
                plan->members[entry->member].variables[entry->step->first_phi + phi];
            uint64_t key = (uint64_t)label << 32U | variable;
            if (map_get(joins, key) != NO_INDEX)
                continue;
            map_put(plan->arena, joins, key, (uint32_t)row->joins.count);
            VECTOR_PUSH(plan->arena, &row->joins, variable);
        }
    }
}

static void select_moves(Plan *plan, const Row *from, uint32_t exit, Arm *arm, const Map *joins)
{
    size_t join_count = plan->rows[arm->target].joins.count;
    if (!join_count)
        return;
    size_t width = arm->members.count;
    Want *wants = ARENA_NEW(plan->arena, Want, join_count * width);
    size_t filled = 0;
    for (size_t i = 0; i < from->entries.count; i++) {
        const Entry *entry = &from->entries.items[i];
        if (next_row(plan, entry, exit) != arm->target)
            continue;
        const Member *member = &plan->members[entry->member];
        const Edge *edge = &entry->step->edges[exit];
        const Step *label = &member->body->steps.items[edge->target];
        for (uint32_t phi = 0; phi < label->phi_count; phi++) {
            uint64_t key = (uint64_t)arm->target << 32U | member->variables[label->first_phi + phi];
            wants[map_get(joins, key) * width + filled] =
                (Want){entry->member, &edge->incoming[phi]};
        }
        filled++;
    }
    arm->moves = ARENA_NEW(plan->arena, Selection, join_count);
    for (size_t join = 0; join < join_count; join++)
        arm->moves[join] = select_operand(plan, wants + join * width, width);
}

static void select_all(Plan *plan)
{
    Map joins = {0};
    for (size_t i = 0; i < plan->order.count; i++)
        add_joins(plan, plan->order.items[i], &joins);
    Want *wants = ARENA_NEW(plan->arena, Want, plan->member_count);
    for (size_t i = 0; i < plan->order.count; i++) {
        Row *row = &plan->rows[plan->order.items[i]];
        select_operands(plan, row, wants);
        for (uint32_t exit = 0; exit < row->exit_count; exit++)
            for (size_t j = 0; row->exits[exit]->exit == exit && j < row->exits[exit]->arms.count;
                 j++)
                select_moves(plan, row, exit, &row->exits[exit]->arms.items[j], &joins);
    }
}

Plan *plan_build(Arena *arena, const Alignment *alignment, const Member *members, uint32_t count)
{
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    *plan = (Plan){.arena = arena,
                   .module = LLVMGetGlobalParent(members[0].body->function),
                   .members = arena_copy(arena, members, count, sizeof *members),
                   .member_count = count,
                   .rows = ARENA_NEW(arena, Row, alignment->rows.count)};
    add_entries(plan);
    for (size_t i = 0; i < alignment->order.count; i++)
        if (plan->rows[alignment->order.items[i]].entries.count)
            VECTOR_PUSH(arena, &plan->order, alignment->order.items[i]);

    for (uint32_t i = 0; i < count; i++)
        add_to_fork(plan, &plan->entry, i, members[i].rows[0]);
    finish_fork(plan, &plan->entry);
    for (size_t i = 0; i < plan->order.count; i++)
        add_exits(plan, &plan->rows[plan->order.items[i]]);

    signature_place(plan);
    variables_assign(plan);
    select_all(plan);
    constants_pin_members(plan);
    return plan;
}
