/* Code generation, after Saito et al., "Multiple Function Merging for Code Size Reduction".
 *
 * The paper repairs SSA form after the fact. Here every variable starts as a stack cell, which is
 * right on any control flow, and LLVM's mem2reg then builds the phis. A phi becomes two copies:
 * each edge fills the label's inbox, and the label empties it into the variable. That keeps phis
 * simultaneous, and works on unwind edges, which cannot be split.
 */
#include "merge/emit.h"

#include "merge/calls.h"
#include "merge/dispatch.h"
#include "merge/locations.h"
#include "merge/signature.h"
#include "merge/weaken.h"
#include "support/hash.h"
#include "llvm/ir.h"
#include "llvm/passes.h"
#include "llvm/silent.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Target.h>

static const char TIDY_PASSES[] = "mem2reg,simplifycfg,early-cse,"
                                  "instcombine<max-iterations=1;no-verify-fixpoint>,simplifycfg";

typedef struct {
    LLVMBasicBlockRef block;
    LLVMValueRef *inbox; /* a cell for each join, then one for the landing pad's value */
} RowSite;

typedef struct {
    const Fork *fork;
    LLVMBasicBlockRef block;
} Pad;

typedef struct {
    const Plan *plan;
    Rules *rules;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMValueRef function;
    Dispatcher dispatcher;
    LLVMValueRef *cells; /* for each variable */
    RowSite *sites;      /* for each row */
    VECTOR(Pad) pads;
    Map pads_by_fork;
} Emitter;

static LLVMValueRef emit_choice(const Emitter *emitter, const Choice *choice)
{
    if (choice->kind == SOURCE_CONSTANT)
        return choice->constant;
    if (choice->kind == SOURCE_COLUMN) {
        LLVMValueRef value = dispatch_column(&emitter->dispatcher, choice->index);
        return choice->constant ? LLVMBuildAdd(emitter->builder, value, choice->constant, "")
                                : value;
    }
    const Variable *variable = &emitter->plan->variables.items[choice->index];
    LLVMValueRef cell = emitter->cells[choice->index];
    return variable->is_slot ? cell : LLVMBuildLoad2(emitter->builder, variable->type, cell, "");
}

static LLVMValueRef emit_selection(const Emitter *emitter, const Selection *selection,
                                   LLVMTypeRef type)
{
    if (!selection->count)
        return LLVMGetPoison(type);
    LLVMValueRef *values = ARENA_NEW(emitter->plan->arena, LLVMValueRef, selection->count);
    for (uint32_t i = 0; i < selection->count; i++)
        values[i] = emit_choice(emitter, &selection->choices[i]);
    return dispatch_select(&emitter->dispatcher, selection->choices, values, selection->count);
}

static LLVMValueRef *emit_operands(const Emitter *emitter, const Row *row)
{
    const Step *step = row_step(row);
    const Body *body = emitter->plan->members[row->entries.items[0].member].body;
    LLVMValueRef *values = ARENA_NEW(emitter->plan->arena, LLVMValueRef, step->operand_count);
    for (uint32_t i = 0; i < step->operand_count; i++) {
        const Operand *operand = &step->operands[i];
        LLVMValueRef own =
            operand->constant ? operand->constant : body->locals.items[operand->local].value;
        values[i] = emit_selection(emitter, &row->operands[i], LLVMTypeOf(own));
    }
    return values;
}

static void emit_moves(const Emitter *emitter, const Arm *arm)
{
    const IndexList *joins = &emitter->plan->rows[arm->target].joins;
    for (size_t i = 0; i < joins->count; i++) {
        LLVMTypeRef type = emitter->plan->variables.items[joins->items[i]].type;
        LLVMBuildStore(emitter->builder, emit_selection(emitter, &arm->moves[i], type),
                       emitter->sites[arm->target].inbox[i]);
    }
}

/* Puts a block after the builder's, which keeps the function in the members' order. */
static LLVMBasicBlockRef add_block(const Emitter *emitter)
{
    LLVMBasicBlockRef block = LLVMCreateBasicBlockInContext(emitter->context, "");
    LLVMInsertExistingBasicBlockAfterInsertBlock(emitter->builder, block);
    return block;
}

/* Ends the builder's block. */
static void emit_fork(const Emitter *emitter, const Fork *fork, bool with_moves)
{
    LLVMBasicBlockRef from = LLVMGetInsertBlock(emitter->builder);
    LLVMBasicBlockRef *blocks =
        ARENA_NEW(emitter->plan->arena, LLVMBasicBlockRef, fork->arms.count);
    for (size_t i = 0; i < fork->arms.count; i++) {
        const Arm *arm = &fork->arms.items[i];
        blocks[i] = emitter->sites[arm->target].block;
        if (!with_moves || !arm->moves)
            continue;
        LLVMBasicBlockRef edge = add_block(emitter);
        LLVMPositionBuilderAtEnd(emitter->builder, edge);
        emit_moves(emitter, arm);
        LLVMBuildBr(emitter->builder, blocks[i]);
        blocks[i] = edge;
    }
    LLVMPositionBuilderAtEnd(emitter->builder, from);
    dispatch_branch(&emitter->dispatcher, fork, blocks);
}

/* A copy that assumes only what all the row's members assume. Its operands are still theirs. */
static LLVMValueRef copy_instruction(const Emitter *emitter, const Row *row)
{
    LLVMValueRef copy = LLVMInstructionClone(row_step(row)->instruction);
    LLVMInsertIntoBuilder(emitter->builder, copy);
    LLVMInstructionSetDebugLoc(copy, LLVMGetCurrentDebugLocation2(emitter->builder));
    for (size_t i = 0; i < row->entries.count; i++)
        weaken_instruction(emitter->rules, copy, row->entries.items[i].step->instruction);
    return copy;
}

static bool forks_agree(const Fork *a, const Fork *b)
{
    if (a->arms.count != b->arms.count)
        return false;
    for (size_t i = 0; i < a->arms.count; i++) {
        const Arm *left = &a->arms.items[i];
        const Arm *right = &b->arms.items[i];
        if (left->target != right->target)
            return false;
        if (a->arms.count > 1 && (left->members.count != right->members.count ||
                                  memcmp(left->members.items, right->members.items,
                                         left->members.count * sizeof(uint32_t)) != 0))
            return false;
    }
    return true;
}

/* Invokes whose members unwind to the same places share a landing pad. */
static LLVMBasicBlockRef landing_pad(Emitter *emitter, const Fork *fork)
{
    uint64_t key = 0;
    for (size_t i = 0; i < fork->arms.count; i++)
        key = hash_add(key, fork->arms.items[i].target);
    for (uint32_t known; (known = map_get(&emitter->pads_by_fork, key)) < emitter->pads.count;
         key++)
        if (forks_agree(emitter->pads.items[known].fork, fork))
            return emitter->pads.items[known].block;

    const Arm *first = &fork->arms.items[0];
    LLVMBasicBlockRef from = LLVMGetInsertBlock(emitter->builder);
    LLVMBasicBlockRef block =
        LLVMInsertBasicBlockInContext(emitter->context, emitter->sites[first->target].block, "");
    LLVMPositionBuilderAtEnd(emitter->builder, block);
    LLVMValueRef caught = copy_instruction(emitter, &emitter->plan->rows[first->target]);
    for (size_t i = 0; i < fork->arms.count; i++) {
        uint32_t target = fork->arms.items[i].target;
        LLVMBuildStore(emitter->builder, caught,
                       emitter->sites[target].inbox[emitter->plan->rows[target].joins.count]);
    }
    emit_fork(emitter, fork, false);
    LLVMPositionBuilderAtEnd(emitter->builder, from);
    map_put(emitter->plan->arena, &emitter->pads_by_fork, key, (uint32_t)emitter->pads.count);
    VECTOR_PUSH(emitter->plan->arena, &emitter->pads, (Pad){fork, block});
    return block;
}

static LLVMValueRef emit_plain(const Emitter *emitter, const Row *row, const LLVMValueRef *operands)
{
    LLVMValueRef copy = copy_instruction(emitter, row);
    for (uint32_t i = 0; i < row_step(row)->operand_count; i++)
        LLVMSetOperand(copy, row_step(row)->operands[i].position, operands[i]);
    return copy;
}

static LLVMValueRef emit_address(const Emitter *emitter, const Row *row, LLVMValueRef *operands)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMTypeRef byte = LLVMInt8TypeInContext(emitter->context);
    bool is_indexed = row_step(row)->operand_count > 2;
    /* The flags hold as long as the sum is still made in one step. */
    LLVMGEPNoWrapFlags flags = LLVMGEPFlagInBounds | LLVMGEPFlagNUSW | LLVMGEPFlagNUW;
    for (size_t i = 0; i < row->entries.count; i++) {
        LLVMValueRef own = row->entries.items[i].step->instruction;
        flags &= !is_indexed || LLVMGetNumOperands(own) == 2 ? LLVMGEPGetNoWrapFlags(own) : 0;
    }
    LLVMValueRef address = operands[0];
    if (is_indexed && LLVMIsAConstantInt(operands[3])) {
        LLVMTypeRef element = LLVMArrayType2(byte, LLVMConstIntGetZExtValue(operands[3]));
        address =
            LLVMBuildGEPWithNoWrapFlags(builder, element, address, &operands[2], 1, "", flags);
    } else if (is_indexed) {
        LLVMValueRef scaled = LLVMBuildMul(builder, operands[2], operands[3], "");
        address = LLVMBuildGEPWithNoWrapFlags(builder, byte, address, &scaled, 1, "", flags);
    }
    return LLVMBuildGEPWithNoWrapFlags(builder, byte, address, &operands[1], 1, "", flags);
}

static Route own_route(const Emitter *emitter, const Row *row)
{
    return (Route){emitter->rules, emitter->function, emitter->plan, row->entries.items[0].member};
}

/* The row's members have one type, so the first one's places serve for all. Constant arguments
 * that had to stay constant are not among the operands. */
static LLVMValueRef emit_self_call(const Emitter *emitter, const Row *row,
                                   const LLVMValueRef *operands, CallRequest request)
{
    const Step *step = row_step(row);
    unsigned count = LLVMGetNumArgOperands(step->instruction);
    LLVMValueRef *arguments = ARENA_NEW(emitter->plan->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMGetOperand(step->instruction, i);
    for (uint32_t i = 0; i < step->operand_count; i++)
        arguments[step->operands[i].position] = operands[i];
    request.arguments = arguments;
    request.keeps_identity = true;
    Route route = own_route(emitter, row);
    LLVMValueRef call = calls_build(emitter->builder, &route, &request);
    bool is_tail = !request.unwind && emitter->plan->results.count <= 1;
    for (size_t i = 0; is_tail && i < row->entries.count; i++)
        is_tail = LLVMIsTailCall(row->entries.items[i].step->instruction);
    if (is_tail)
        LLVMSetTailCall(call, true);
    return call;
}

static void keep_result(const Emitter *emitter, const Row *row, LLVMValueRef value)
{
    uint32_t variable = row_variable(emitter->plan, row);
    if (variable == NO_INDEX)
        return;
    if (row_step(row)->kind == STEP_SELF_CALL) {
        Route route = own_route(emitter, row);
        value =
            calls_result(emitter->builder, &route, value, LLVMTypeOf(row_step(row)->instruction));
    }
    LLVMBuildStore(emitter->builder, value, emitter->cells[variable]);
}

static void emit_invoke(Emitter *emitter, const Row *row, const LLVMValueRef *operands)
{
    const Fork *unwind = row->exits[1];
    for (size_t i = 0; i < unwind->arms.count; i++)
        emit_moves(emitter, &unwind->arms.items[i]);
    CallRequest request = {.unwind = landing_pad(emitter, unwind)};
    request.normal = add_block(emitter);
    LLVMValueRef invoke = NULL;
    if (row_step(row)->kind == STEP_SELF_CALL) {
        invoke = emit_self_call(emitter, row, operands, request);
    } else {
        invoke = emit_plain(emitter, row, operands);
        LLVMSetNormalDest(invoke, request.normal);
        LLVMSetUnwindDest(invoke, request.unwind);
    }
    LLVMPositionBuilderAtEnd(emitter->builder, request.normal);
    keep_result(emitter, row, invoke);
    emit_fork(emitter, row->exits[0], true);
}

static void emit_return(const Emitter *emitter, const Row *row, const LLVMValueRef *operands)
{
    const Plan *plan = emitter->plan;
    const Step *step = row_step(row);
    if (!plan->results.count) {
        LLVMBuildRetVoid(emitter->builder);
        return;
    }
    LLVMValueRef value =
        LLVMGetPoison(LLVMGetReturnType(LLVMGlobalGetValueType(emitter->function)));
    uint32_t place = plan->members[row->entries.items[0].member].result;
    if (place != NO_INDEX) {
        LLVMValueRef own = step->operand_count ? operands[0] : LLVMGetOperand(step->instruction, 0);
        own = signature_convert(emitter->builder, own, plan->results.items[place].type);
        value = plan->results.count > 1
                    ? LLVMBuildInsertValue(emitter->builder, value, own, place, "")
                    : own;
    }
    LLVMBuildRet(emitter->builder, value);
}

static void emit_branch(const Emitter *emitter, const Row *row, const LLVMValueRef *operands)
{
    LLVMValueRef branch = emit_plain(emitter, row, operands);
    for (uint32_t exit = 0; exit < row->exit_count; exit++) {
        const Fork *fork = row->exits[exit];
        LLVMBasicBlockRef block = emitter->sites[fork->arms.items[0].target].block;
        if (fork->exit != exit) {
            block = LLVMGetSuccessor(branch, fork->exit);
        } else if (fork->arms.count > 1 || fork->arms.items[0].moves) {
            block = add_block(emitter);
            LLVMPositionBuilderAtEnd(emitter->builder, block);
            emit_fork(emitter, fork, true);
        }
        LLVMSetSuccessor(branch, exit, block);
    }
}

static void emit_label(const Emitter *emitter, uint32_t index)
{
    const Row *row = &emitter->plan->rows[index];
    for (size_t i = 0; i < row->joins.count + (row_step(row)->instruction != NULL); i++) {
        uint32_t variable =
            i < row->joins.count ? row->joins.items[i] : row_variable(emitter->plan, row);
        LLVMValueRef value =
            LLVMBuildLoad2(emitter->builder, emitter->plan->variables.items[variable].type,
                           emitter->sites[index].inbox[i], "");
        LLVMBuildStore(emitter->builder, value, emitter->cells[variable]);
    }
}

/* Ends come first, so that a slot that starts here can take the place of one that ends. */
static void emit_markers(const Emitter *emitter, const Row *row, bool starts)
{
    for (size_t i = 0; i < row->markers.count; i++) {
        Marker marker = row->markers.items[i];
        if (marker.starts == starts && emitter->plan->variables.items[marker.slot].keeps_markers)
            bridge_build_lifetime(emitter->builder, emitter->cells[marker.slot], marker.starts);
    }
}

static void emit_row(Emitter *emitter, uint32_t index)
{
    const Row *row = &emitter->plan->rows[index];
    const Step *step = row_step(row);
    LLVMSetCurrentDebugLocation2(emitter->builder, locations_of_row(row, emitter->function));
    emit_markers(emitter, row, false);
    emit_markers(emitter, row, true);
    LLVMValueRef *operands = emit_operands(emitter, row);
    if (step->kind == STEP_LABEL)
        emit_label(emitter, index);
    else if (LLVMIsAInvokeInst(step->instruction))
        emit_invoke(emitter, row, operands);
    else if (LLVMIsAReturnInst(step->instruction))
        emit_return(emitter, row, operands);
    else if (step->ends_block)
        emit_branch(emitter, row, operands);
    else if (step->kind == STEP_ADDRESS)
        keep_result(emitter, row, emit_address(emitter, row, operands));
    else if (step->kind == STEP_SELF_CALL)
        keep_result(emitter, row, emit_self_call(emitter, row, operands, (CallRequest){0}));
    else
        keep_result(emitter, row, emit_plain(emitter, row, operands));
}

/* Emits rows until their members part or others join them: one dispatch serves a whole run. */
static void emit_run(Emitter *emitter, uint32_t index)
{
    const Row *rows = emitter->plan->rows;
    LLVMPositionBuilderAtEnd(emitter->builder, emitter->sites[index].block);
    for (;;) {
        emit_row(emitter, index);
        if (row_step(&rows[index])->ends_block)
            return;
        const Fork *fork = rows[index].exits[0];
        index = fork->arms.items[0].target;
        if (rows[index].starts_block) {
            emit_fork(emitter, fork, false);
            return;
        }
    }
}

static LLVMValueRef add_cell(const Emitter *emitter, uint32_t index)
{
    const Variable *variable = &emitter->plan->variables.items[index];
    if (!variable->is_slot)
        return LLVMBuildAlloca(emitter->builder, variable->type, "");
    LLVMTypeRef bytes =
        LLVMArrayType2(LLVMInt8TypeInContext(emitter->context), variable->size_bytes);
    LLVMValueRef slot = LLVMBuildAlloca(emitter->builder, bytes, "");
    LLVMSetAlignment(slot, variable->alignment);
    return slot;
}

static void add_sites(Emitter *emitter)
{
    const Plan *plan = emitter->plan;
    uint32_t row_count = 0;
    for (size_t i = 0; i < plan->order.count; i++)
        row_count = MAX(row_count, plan->order.items[i] + 1);
    emitter->sites = ARENA_NEW(plan->arena, RowSite, row_count);
    for (size_t i = 0; i < plan->order.count; i++) {
        const Row *row = &plan->rows[plan->order.items[i]];
        RowSite *site = &emitter->sites[plan->order.items[i]];
        if (row->starts_block)
            site->block = LLVMAppendBasicBlockInContext(emitter->context, emitter->function, "");
        if (row_step(row)->kind != STEP_LABEL)
            continue;
        site->inbox = ARENA_NEW(plan->arena, LLVMValueRef, row->joins.count + 1);
        for (size_t j = 0; j < row->joins.count; j++)
            site->inbox[j] = add_cell(emitter, row->joins.items[j]);
        if (row_step(row)->instruction)
            site->inbox[row->joins.count] = add_cell(emitter, row_variable(plan, row));
    }
}

static void receive_arguments(const Emitter *emitter)
{
    const Plan *plan = emitter->plan;
    bool *received = ARENA_NEW(plan->arena, bool, plan->variables.count);
    for (uint32_t i = 0; i < plan->member_count; i++) {
        const Member *member = &plan->members[i];
        for (unsigned j = 0; j < LLVMCountParams(member->body->function); j++) {
            uint32_t variable = member->variables[j];
            if (received[variable])
                continue;
            received[variable] = true;
            LLVMValueRef value = signature_convert(
                emitter->builder, LLVMGetParam(emitter->function, member->parameters[j]),
                plan->variables.items[variable].type);
            LLVMBuildStore(emitter->builder, value, emitter->cells[variable]);
        }
    }
}

static void emit_entry(Emitter *emitter)
{
    const Plan *plan = emitter->plan;
    LLVMPositionBuilderAtEnd(
        emitter->builder, LLVMAppendBasicBlockInContext(emitter->context, emitter->function, ""));
    emitter->cells = ARENA_NEW(plan->arena, LLVMValueRef, plan->variables.count);
    for (uint32_t i = 0; i < plan->variables.count; i++)
        emitter->cells[i] = add_cell(emitter, i);
    add_sites(emitter);
    receive_arguments(emitter);
    emitter->dispatcher = dispatch_begin(plan, emitter->builder, emitter->function);
    emit_fork(emitter, &plan->entry, false);
}

bool emit_shared(const Plan *plan, Rules *rules, const Target *target, const char *debug_suffix,
                 Shared *shared)
{
    Emitter emitter = {.plan = plan,
                       .rules = rules,
                       .context = rules->context,
                       .builder = LLVMCreateBuilderInContext(rules->context),
                       .function = signature_declare(plan, rules)};
    if (debug_suffix)
        locations_add_subprogram(plan, emitter.function, debug_suffix);
    emit_entry(&emitter);
    for (size_t i = 0; i < plan->order.count; i++)
        if (plan->rows[plan->order.items[i]].starts_block)
            emit_run(&emitter, plan->order.items[i]);
    LLVMDisposeBuilder(emitter.builder);

    *shared = (Shared){emitter.function, emitter.dispatcher.table};
    if (!bridge_function_is_valid(emitter.function) ||
        !bridge_run_function_passes(emitter.function, target->size->machine, TIDY_PASSES))
        return false;
    silent_pin_starts(emitter.function);
    return true;
}
