#include "merge/constants.h"

#include "merge/guess.h"
#include "llvm/ir.h"

enum {
    /* Earlier columns that a new one is compared with, which keeps huge functions linear. */
    COLUMN_SEARCH_DEPTH = 128,
    /* A longer chain of selects never beats a table, but there may be no table. */
    MAX_COUNTED_VALUES = 8,
    /* A member with more calls than this goes through a thunk instead. */
    MAX_CHARGED_CALLS = 8,
    TABLE_ROW_BYTES = 16, /* the address of the table, indexed by the identifier */
};

static bool is_small_integer(LLVMValueRef value)
{
    return type_kind_of(value) == LLVMIntegerTypeKind && LLVMIsAConstantInt(value) &&
           LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64;
}

static bool are_small_integers(const Plan *plan, const LLVMValueRef *values)
{
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (values[i] && !is_small_integer(values[i]))
            return false;
    return true;
}

/* Wraps around, as the instructions that use it do. */
static LLVMValueRef integer(LLVMTypeRef type, uint64_t value)
{
    unsigned unused_bits = 64 - LLVMGetIntTypeWidth(type);
    return LLVMConstInt(type, value << unused_bits >> unused_bits, false);
}

/* Whether the column already has these values, or has them wherever it has any. */
static bool absorb(const Plan *plan, Column *column, const LLVMValueRef *values)
{
    bool column_lacks = false;
    bool values_lack = false;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        if (values[i] && column->values[i] && values[i] != column->values[i])
            return false;
        column_lacks |= values[i] && !column->values[i];
        values_lack |= !values[i] && column->values[i];
    }
    if (column_lacks && values_lack)
        return false;
    for (uint32_t i = 0; i < plan->member_count; i++)
        column->values[i] = values[i] ? values[i] : column->values[i];
    return true;
}

/* The one amount by which the values exceed the column's, as the fields of a struct that has
 * moved do; else NULL. */
static LLVMValueRef common_addend(const Plan *plan, const Column *column,
                                  const LLVMValueRef *values)
{
    bool found = false;
    uint64_t addend = 0;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        if (!values[i])
            continue;
        if (!column->values[i] || !is_small_integer(values[i]) ||
            !is_small_integer(column->values[i]))
            return NULL;
        uint64_t difference = (uint64_t)LLVMConstIntGetSExtValue(values[i]) -
                              (uint64_t)LLVMConstIntGetSExtValue(column->values[i]);
        if (found && difference != addend)
            return NULL;
        addend = difference;
        found = true;
    }
    return integer(column->type, addend);
}

Choice constants_choose(Plan *plan, LLVMTypeRef type, LLVMValueRef *values)
{
    Choice choice = {.kind = SOURCE_COLUMN, .index = (uint32_t)plan->columns.count};
    uint32_t first = choice.index - MIN(choice.index, (uint32_t)COLUMN_SEARCH_DEPTH);
    for (uint32_t at = first; at < plan->columns.count; at++) {
        Column *column = &plan->columns.items[at];
        if (column->type != type)
            continue;
        if (absorb(plan, column, values) ||
            (choice.constant = common_addend(plan, column, values))) {
            choice.index = at;
            column->uses++;
            return choice;
        }
    }
    VECTOR_PUSH(plan->arena, &plan->columns, (Column){.type = type, .values = values, .uses = 1});
    return choice;
}

static void pin(Plan *plan, const Map *members, LLVMValueRef constant)
{
    uint32_t member = constant ? map_get(members, map_key(constant)) : NO_INDEX;
    if (member != NO_INDEX)
        plan->members[member].usage.must_stay = true;
}

void constants_pin_members(Plan *plan)
{
    Map members = {0};
    for (uint32_t i = 0; i < plan->member_count; i++)
        map_put(plan->arena, &members, map_key(plan->members[i].body->function), i);
    for (size_t at = 0; at < plan->columns.count; at++)
        for (uint32_t i = 0; i < plan->member_count; i++)
            pin(plan, &members, plan->columns.items[at].values[i]);
    for (size_t at = 0; at < plan->order.count; at++) {
        const Row *row = &plan->rows[plan->order.items[at]];
        for (uint32_t i = 0; i < row_step(row)->operand_count; i++)
            for (uint32_t j = 0; row->operands[i].count > 1 && j < row->operands[i].count; j++)
                pin(plan, &members, row->operands[i].choices[j].constant);
    }
}

static bool fit_line(const Plan *plan, Column *column)
{
    uint32_t first = 0;
    while (!column->values[first])
        first++;
    if (!are_small_integers(plan, column->values) || first + 1 == plan->member_count ||
        !column->values[first + 1])
        return false;
    uint64_t start = LLVMConstIntGetZExtValue(column->values[first]);
    uint64_t slope = LLVMConstIntGetZExtValue(column->values[first + 1]) - start;
    uint64_t base = start - slope * first;
    unsigned unused_bits = 64 - LLVMGetIntTypeWidth(column->type);
    for (uint32_t i = 0; i < plan->member_count; i++)
        if (column->values[i] && (base + slope * i - LLVMConstIntGetZExtValue(column->values[i]))
                                     << unused_bits)
            return false;
    column->base = integer(column->type, base);
    column->slope = integer(column->type, slope);
    return true;
}

static int64_t select_bytes(const Plan *plan, const Column *column)
{
    LLVMValueRef seen[MAX_COUNTED_VALUES];
    size_t count = 0;
    int64_t bytes = 0;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        size_t at = 0;
        while (at < count && seen[at] != column->values[i])
            at++;
        if (!column->values[i] || at < count)
            continue;
        bytes += count ? GUESS_SELECT_BYTES + guess_constant_bytes(column->values[i]) : 0;
        if (count < MAX_COUNTED_VALUES)
            seen[count++] = column->values[i];
    }
    return bytes;
}

/* Plain data, or a symbol plus an offset: code can compute much that no relocation can. */
static bool can_be_stored(LLVMValueRef value)
{
    LLVMValueRef global = bridge_underlying_global(value);
    if (global)
        return LLVMTypeOf(global) == LLVMTypeOf(value) && !bridge_is_thread_dependent(value) &&
               LLVMGetDLLStorageClass(global) != LLVMDLLImportStorageClass;
    if (LLVMIsAConstantExpr(value))
        return LLVMGetConstOpcode(value) == LLVMIntToPtr &&
               is_small_integer(LLVMGetOperand(value, 0));
    bool is_aggregate =
        LLVMIsAConstantArray(value) || LLVMIsAConstantStruct(value) || LLVMIsAConstantVector(value);
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_aggregate || !can_be_stored(LLVMGetOperand(value, (unsigned)i)))
            return false;
    return true;
}

/* LLVM takes a pointer read this way to point to constant memory, so variables are left out. */
static bool can_be_relative(LLVMValueRef value)
{
    LLVMValueRef global = bridge_underlying_global(value);
    /* What a library exports is dso_local only to code, which names a local alias. */
    if (global && is_for_library(LLVMGetGlobalParent(global)) && !has_local_linkage(global) &&
        LLVMGetVisibility(global) == LLVMDefaultVisibility)
        return false;
    return global && bridge_is_dso_local(global) &&
           LLVMGetLinkage(global) != LLVMExternalWeakLinkage &&
           (LLVMIsAFunction(global) ||
            (LLVMIsAGlobalVariable(global) && LLVMIsGlobalConstant(global)));
}

/* Sets the field's type, and returns the bytes that one entry takes in the program. */
static int64_t choose_field(const Plan *plan, const Target *target, Column *column, Delivery *way)
{
    LLVMContextRef context = LLVMGetModuleContext(plan->module);
    bool integers = are_small_integers(plan, column->values);
    bool relative =
        target->has_relative_tables && column->type == LLVMPointerTypeInContext(context, 0);
    unsigned bits = 8;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        if (!column->values[i])
            continue;
        relative = relative && can_be_relative(column->values[i]);
        long long value = integers ? LLVMConstIntGetSExtValue(column->values[i]) : 0;
        while (bits < 64 && (value < -(1LL << (bits - 1)) || value >= 1LL << (bits - 1)))
            bits *= 2;
    }
    *way = relative ? DELIVER_RELATIVE_TABLE : DELIVER_TABLE;
    column->field_type = column->type;
    if (relative || integers)
        column->field_type = LLVMIntTypeInContext(context, relative ? 32 : bits);
    int64_t bytes =
        (int64_t)LLVMABISizeOfType(LLVMGetModuleDataLayout(plan->module), column->field_type);
    bool relocated = LLVMGetTypeKind(column->field_type) == LLVMPointerTypeKind &&
                     target->size->position_independent;
    return relocated ? 4 * bytes : bytes;
}

static int64_t deliver_inside(const Plan *plan, const Target *target, Column *column,
                              bool may_use_table)
{
    /* Later uses either repeat the work or keep the value in a register. */
    int64_t repeats = MIN(column->uses, 2U);
    int64_t best = select_bytes(plan, column) * repeats;
    column->delivery = DELIVER_SELECT;
    if (fit_line(plan, column) && 6 * repeats < best) {
        column->delivery = DELIVER_LINEAR;
        best = 6 * repeats;
    }
    for (uint32_t i = 0; may_use_table && i < plan->member_count; i++)
        may_use_table = !column->values[i] || can_be_stored(column->values[i]);
    if (!may_use_table)
        return best;
    Delivery way = DELIVER_TABLE;
    int64_t bytes = choose_field(plan, target, column, &way) * plan->member_count + 3 * repeats;
    if (bytes >= best)
        return best;
    column->delivery = way;
    return bytes;
}

static int64_t argument_bytes(const Plan *plan, const Column *column)
{
    int64_t bytes = 0;
    for (uint32_t i = 0; i < plan->member_count; i++) {
        Usage usage = plan->members[i].usage;
        if (column->values[i])
            bytes += (int64_t)guess_constant_bytes(column->values[i]) *
                     (usage.must_stay ? 1 : MIN(usage.calls, (uint32_t)MAX_CHARGED_CALLS));
    }
    return bytes;
}

static int64_t deliver_all(Plan *plan, const Target *target, Policy policy, bool may_use_table,
                           int64_t *caller_bytes)
{
    int64_t bytes = 0;
    bool has_table = false;
    uint32_t parameters = (uint32_t)plan->parameters.count + 1;
    for (size_t i = 0; i < plan->columns.count; i++) {
        Column *column = &plan->columns.items[i];
        int64_t inside = deliver_inside(plan, target, column, may_use_table);
        int64_t outside = argument_bytes(plan, column);
        int64_t keep = plan->members[0].body->makes_calls ? GUESS_KEEP_BYTES : 0;
        bool fits = parameters < target->argument_registers;
        if (policy == POLICY_ARGUMENTS ||
            (policy == POLICY_MIXED && fits && outside + keep < inside)) {
            column->delivery = DELIVER_ARGUMENT;
            parameters++;
            inside = keep;
            *caller_bytes += outside;
        }
        has_table |= column_is_in_table(column);
        bytes += inside;
    }
    return bytes + (has_table ? TABLE_ROW_BYTES : 0);
}

int64_t constants_deliver(Plan *plan, const Target *target, Policy policy)
{
    /* Code in a named section, RAM perhaps, must not come to need a table elsewhere. */
    const char *section = LLVMGetSection(plan->members[0].body->function);
    int64_t callers[2] = {0};
    int64_t without_table = deliver_all(plan, target, policy, false, &callers[0]);
    int64_t bytes = deliver_all(plan, target, policy, !section || !*section, &callers[1]);
    if (without_table + callers[0] < bytes + callers[1])
        bytes = deliver_all(plan, target, policy, false, &callers[0]);

    plan->has_identifier = plan->dispatch_count > 0;
    for (size_t i = 0; i < plan->columns.count; i++)
        plan->has_identifier |= plan->columns.items[i].delivery != DELIVER_ARGUMENT;
    plan->parameter_count = (uint32_t)plan->parameters.count + plan->has_identifier;
    for (size_t i = 0; i < plan->columns.count; i++)
        if (plan->columns.items[i].delivery == DELIVER_ARGUMENT)
            plan->columns.items[i].place = plan->parameter_count++;
    return bytes;
}

const char *constants_describe(const Plan *plan)
{
    size_t arguments = plan->parameter_count - plan->parameters.count - plan->has_identifier;
    if (!plan->columns.count)
        return NULL;
    if (arguments == plan->columns.count)
        return "arguments";
    return arguments ? "mixed" : "inside";
}
