/* Each run gives way to a jump to one copy, whose phis bring the operands that differ. */
#include "region/fusion.h"

#include "cost/call_graph.h"
#include "merge/locations.h"
#include "merge/weaken.h"
#include "llvm/ir.h"
#include "llvm/region.h"
#include "llvm/silent.h"
#include "llvm/surgery.h"

#include <llvm-c/DebugInfo.h>

/* What each run has in one place. */
typedef struct {
    LLVMValueRef value;
    LLVMValueRef root;
    int64_t offset;
} Cell;

typedef struct {
    const Cell *cells;
    uint32_t line;    /* that computes the root in every run, or NO_INDEX */
    uint32_t earlier; /* a field whose phi serves this one too, or NO_INDEX */
    bool needs_phi;
} Field;

/* The operands of the lines in order, then what the successors' phis get. */
typedef struct {
    Arena arena;
    const Fusion *fusion;
    VECTOR(Field) fields;
    Cell *cells; /* of the next field */
} Table;

static uint32_t find_line(const Run *run, LLVMValueRef value)
{
    for (uint32_t i = 0; i < run->count; i++)
        if (run->lines[i].instruction == value)
            return i;
    return NO_INDEX;
}

static void set_cell(Table *table, uint32_t run, LLVMValueRef value)
{
    Cell *cell = &table->cells[run];
    cell->value = value;
    cell->root = bridge_strip_offset(value, &cell->offset);
}

static bool move_together(const Table *table, const Cell *a, const Cell *b)
{
    for (uint32_t i = 0; i < table->fusion->run_count; i++)
        if (a[i].root != b[i].root || a[i].offset - b[i].offset != a[0].offset - b[0].offset)
            return false;
    return true;
}

static bool add_field(Table *table)
{
    const Fusion *fusion = table->fusion;
    const Cell *cells = table->cells;
    Field field = {cells, find_line(&fusion->runs[0], cells[0].root), NO_INDEX, false};
    for (uint32_t i = 1; i < fusion->run_count; i++) {
        if (find_line(&fusion->runs[i], cells[i].root) != field.line ||
            LLVMTypeOf(cells[i].value) != LLVMTypeOf(cells[0].value) ||
            (field.line != NO_INDEX && cells[i].offset != cells[0].offset))
            return false;
        field.needs_phi |= field.line == NO_INDEX &&
                           (cells[i].root != cells[0].root || cells[i].offset != cells[0].offset);
    }
    for (uint32_t i = 0; field.needs_phi && i < table->fields.count; i++) {
        if (table->fields.items[i].needs_phi &&
            move_together(table, cells, table->fields.items[i].cells)) {
            field.needs_phi = false;
            field.earlier = i;
        }
    }
    VECTOR_PUSH(&table->arena, &table->fields, field);
    table->cells = ARENA_NEW(&table->arena, Cell, fusion->run_count);
    return true;
}

static LLVMValueRef last_of(const Run *run)
{
    return run->lines[run->count - 1].instruction;
}

static LLVMBasicBlockRef block_of(const Run *run)
{
    return LLVMGetInstructionParent(run->lines[0].instruction);
}

static bool add_successor_fields(Table *table)
{
    const Fusion *fusion = table->fusion;
    LLVMValueRef end = last_of(&fusion->runs[0]);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(end, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
            for (uint32_t run = 0; run < fusion->run_count; run++)
                set_cell(table, run, bridge_incoming_value(phi, block_of(&fusion->runs[run])));
            if (!add_field(table))
                return false;
        }
    }
    return true;
}

static bool fill_table(Table *table)
{
    const Fusion *fusion = table->fusion;
    const Run *model = &fusion->runs[0];
    table->cells = ARENA_NEW(&table->arena, Cell, fusion->run_count);
    for (uint32_t line = 0; line < model->count; line++) {
        for (uint32_t i = 0; i < model->lines[line].operand_count; i++) {
            for (uint32_t run = 0; run < fusion->run_count; run++)
                set_cell(table, run,
                         LLVMGetOperand(fusion->runs[run].lines[line].instruction,
                                        model->lines[line].positions[i]));
            if (!add_field(table))
                return false;
        }
    }
    return fusion->choice || add_successor_fields(table);
}

static bool is_read_on_leaving(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef block)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingValue(phi, i) == value && LLVMGetIncomingBlock(phi, i) != block)
            return false;
    return true;
}

/* Where one run leads to another, a fused value would be overwritten before its later uses. */
static bool stays_in_block(LLVMValueRef value, LLVMBasicBlockRef block)
{
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAPHINode(user) ? !is_read_on_leaving(user, value, block)
                                 : LLVMGetInstructionParent(user) != block)
            return false;
        if (silence_of(user) == SILENT_OFFSET && !stays_in_block(user, block))
            return false;
    }
    return true;
}

static bool is_self_contained(const Run *run)
{
    for (uint32_t i = 0; i < run->count; i++)
        if (!stays_in_block(run->lines[i].instruction, block_of(run)))
            return false;
    return true;
}

static bool begins_block(const Run *run)
{
    LLVMValueRef at = LLVMGetPreviousInstruction(run->lines[0].instruction);
    while (at && (silence_of(at) == SILENT_OFFSET || silence_of(at) == SILENT_DEBUG))
        at = LLVMGetPreviousInstruction(at);
    return !at;
}

static int32_t phi_bytes(const Prices *prices, const Table *table, size_t count)
{
    int32_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        const Field *field = &table->fields.items[i];
        if (!field->needs_phi || type_kind_of(field->cells[0].value) == LLVMStructTypeKind)
            continue;
        for (uint32_t run = 1; run < table->fusion->run_count; run++)
            bytes += price_of_argument(prices, field->cells[run].value);
        bytes += prices->move / 2;
    }
    return bytes;
}

bool fusion_weigh(const Prices *prices, const Fusion *fusion, int32_t *gain)
{
    Table table = {.fusion = fusion};
    bool is_legal = fill_table(&table);
    for (uint32_t i = 0; is_legal && i < fusion->run_count; i++)
        is_legal = (fusion->choice || is_self_contained(&fusion->runs[i])) &&
                   !follows_call_in_tail_position(fusion->runs[i].lines[0].instruction);
    int32_t bytes = 0;
    size_t operand_count = 0;
    for (uint32_t i = 0; i < fusion->runs[0].count; i++) {
        bytes += fusion->runs[0].lines[i].bytes;
        operand_count += fusion->runs[0].lines[i].operand_count;
    }
    /* What the successors' phis get must be moved there in any case. */
    *gain = is_legal ? -phi_bytes(prices, &table, operand_count) : 0;
    for (uint32_t i = 1; i < fusion->run_count; i++)
        *gain += bytes - (begins_block(&fusion->runs[i]) ? 0 : prices->branch);
    /* The condition must be kept, and tested again. */
    if (fusion->choice)
        *gain -= price_of_instruction(prices, fusion->choice) + 3 * prices->operation;
    arena_release(&table.arena);
    return is_legal;
}

typedef struct {
    Table table;
    Rules *rules;
    LLVMBuilderRef builder;
    LLVMBasicBlockRef *heads; /* for each run: the code before it */
    LLVMBasicBlockRef *tails; /* and after it, given a choice */
    LLVMBasicBlockRef fused;
    LLVMValueRef *phis;   /* for each field that needs one */
    LLVMValueRef *copies; /* for each line */
    size_t next_field;
} Fuser;

static void build_phis(Fuser *fuser)
{
    const Table *table = &fuser->table;
    for (size_t i = 0; i < table->fields.count; i++) {
        const Field *field = &table->fields.items[i];
        if (!field->needs_phi)
            continue;
        LLVMPositionBuilderAtEnd(fuser->builder, fuser->fused);
        fuser->phis[i] = LLVMBuildPhi(fuser->builder, LLVMTypeOf(field->cells[0].value), "");
        for (uint32_t run = 0; run < table->fusion->run_count; run++) {
            LLVMPositionBuilderBefore(fuser->builder,
                                      LLVMGetBasicBlockTerminator(fuser->heads[run]));
            LLVMValueRef value = bridge_build_offset(fuser->builder, field->cells[run].root,
                                                     field->cells[run].offset);
            LLVMAddIncoming(fuser->phis[i], &value, &fuser->heads[run], 1);
        }
    }
}

static LLVMValueRef build_next_value(Fuser *fuser)
{
    size_t index = fuser->next_field++;
    const Field *fields = fuser->table.fields.items;
    const Field *field = &fields[index];
    if (field->needs_phi)
        return fuser->phis[index];
    if (field->earlier != NO_INDEX)
        return bridge_build_offset(fuser->builder, fuser->phis[field->earlier],
                                   field->cells->offset - fields[field->earlier].cells->offset);
    return bridge_build_offset(
        fuser->builder, field->line != NO_INDEX ? fuser->copies[field->line] : field->cells->root,
        field->cells->offset);
}

static void build_line(Fuser *fuser, uint32_t index)
{
    const Fusion *fusion = fuser->table.fusion;
    const Line *line = &fusion->runs[0].lines[index];
    LLVMValueRef copy = fuser->copies[index] = LLVMInstructionClone(line->instruction);
    for (uint32_t i = 0; i < line->operand_count; i++)
        LLVMSetOperand(copy, line->positions[i], build_next_value(fuser));
    LLVMInsertIntoBuilder(fuser->builder, copy);
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(line->instruction);
    for (uint32_t i = 0; i < fusion->run_count; i++) {
        LLVMValueRef other = fusion->runs[i].lines[index].instruction;
        weaken_instruction(fuser->rules, copy, other);
        location = LLVMInstructionGetDebugLoc(other) == location ? location : NULL;
    }
    LLVMInstructionSetDebugLoc(copy, location ? location : locations_unknown(function_of(copy)));
}

static void build_successor_values(Fuser *fuser, LLVMValueRef end)
{
    LLVMPositionBuilderBefore(fuser->builder, end);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
        for (LLVMValueRef phi = LLVMGetFirstInstruction(LLVMGetSuccessor(end, i));
             LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
            /* A successor that repeats must get the very same value each time. */
            LLVMValueRef value = build_next_value(fuser);
            unsigned last = LLVMCountIncoming(phi) - 1;
            if (LLVMGetIncomingBlock(phi, last) == fuser->fused)
                value = LLVMGetIncomingValue(phi, last);
            LLVMAddIncoming(phi, &value, &fuser->fused, 1);
        }
    }
}

/* An arm without a run cannot have been taken, so its cases may lead anywhere. */
static void build_choice(const Fuser *fuser)
{
    const Fusion *fusion = fuser->table.fusion;
    LLVMValueRef choice = fusion->choice;
    if (LLVMIsABranchInst(choice)) {
        uint32_t first = LLVMGetSuccessor(choice, 0) != fuser->heads[0];
        LLVMBuildCondBr(fuser->builder, LLVMGetCondition(choice), fuser->tails[first],
                        fuser->tails[1 - first]);
        return;
    }
    uint32_t otherwise = 0;
    for (uint32_t run = 0; run < fusion->run_count; run++)
        otherwise = fuser->heads[run] == LLVMGetSwitchDefaultDest(choice) ? run : otherwise;
    LLVMValueRef copy =
        LLVMBuildSwitch(fuser->builder, LLVMGetOperand(choice, 0), fuser->tails[otherwise], 0);
    for (unsigned i = 1; i < LLVMGetNumSuccessors(choice); i++)
        for (uint32_t run = 0; run < fusion->run_count; run++)
            if (run != otherwise && fuser->heads[run] == LLVMGetSuccessor(choice, i))
                LLVMAddCase(copy, bridge_switch_case_value(choice, i), fuser->tails[run]);
}

/* What an arm computed before its run now reaches the rest of it through the fused block. */
static void carry_values(const Fuser *fuser, uint32_t run)
{
    FOR_EACH_INSTRUCTION (value, fuser->heads[run]) {
        if (!bridge_is_used_beyond(value, fuser->heads[run]))
            continue;
        LLVMPositionBuilder(fuser->builder, fuser->fused, LLVMGetFirstInstruction(fuser->fused));
        LLVMValueRef phi = LLVMBuildPhi(fuser->builder, LLVMTypeOf(value), "");
        bridge_replace_uses_beyond(value, phi, fuser->heads[run]);
        for (uint32_t i = 0; i < fuser->table.fusion->run_count; i++) {
            LLVMValueRef incoming = i == run ? value : LLVMGetPoison(LLVMTypeOf(value));
            LLVMAddIncoming(phi, &incoming, &fuser->heads[i], 1);
        }
    }
}

/* Moves the run's addresses to where they can stay, and deletes the rest of it. */
static void retire_run(const Fuser *fuser, const Run *run, LLVMBasicBlockRef head)
{
    LLVMBasicBlockRef old = block_of(run);
    LLVMValueRef jump = LLVMGetBasicBlockTerminator(head);
    FOR_EACH_INSTRUCTION (instruction, old) {
        bridge_retire_variables(instruction, jump);
        if (silence_of(instruction) != SILENT_OFFSET)
            continue;
        int64_t offset = 0;
        LLVMValueRef root = bridge_strip_offset(instruction, &offset);
        LLVMPositionBuilderBefore(fuser->builder, find_line(run, root) == NO_INDEX
                                                      ? jump
                                                      : LLVMGetBasicBlockTerminator(fuser->fused));
        LLVMReplaceAllUsesWith(instruction, bridge_build_offset(fuser->builder, root, offset));
    }
    for (uint32_t i = 0; i < run->count; i++)
        if (type_kind_of(run->lines[i].instruction) != LLVMVoidTypeKind)
            LLVMReplaceAllUsesWith(run->lines[i].instruction, fuser->copies[i]);
    LLVMSetSuccessor(jump, 0, fuser->fused);
    bridge_delete_block(old);
}

void fusion_apply(Rules *rules, const Fusion *fusion)
{
    Fuser fuser = {.table.fusion = fusion,
                   .rules = rules,
                   .builder = LLVMCreateBuilderInContext(rules->context)};
    Arena *arena = &fuser.table.arena;
    fill_table(&fuser.table);
    fuser.heads = ARENA_NEW(arena, LLVMBasicBlockRef, fusion->run_count);
    fuser.tails = ARENA_NEW(arena, LLVMBasicBlockRef, fusion->run_count);
    fuser.phis = ARENA_NEW(arena, LLVMValueRef, fuser.table.fields.count);
    fuser.copies = ARENA_NEW(arena, LLVMValueRef, fusion->runs[0].count);
    for (uint32_t i = 0; i < fusion->run_count; i++) {
        const Run *run = &fusion->runs[i];
        fuser.heads[i] = block_of(run);
        if (fusion->choice)
            fuser.tails[i] = bridge_split_before(LLVMGetNextInstruction(last_of(run)));
        bridge_split_before(run->lines[0].instruction);
    }
    fuser.fused = LLVMInsertBasicBlockInContext(rules->context,
                                                block_of(&fusion->runs[fusion->run_count - 1]), "");
    build_phis(&fuser);
    LLVMPositionBuilderAtEnd(fuser.builder, fuser.fused);
    LLVMSetCurrentDebugLocation2(fuser.builder, NULL);
    for (uint32_t i = 0; i < fusion->runs[0].count; i++)
        build_line(&fuser, i);
    if (fusion->choice)
        build_choice(&fuser);
    else
        build_successor_values(&fuser, LLVMGetBasicBlockTerminator(fuser.fused));
    for (uint32_t i = 0; i < fusion->run_count; i++)
        retire_run(&fuser, &fusion->runs[i], fuser.heads[i]);
    for (uint32_t i = 0; fusion->choice && i < fusion->run_count; i++)
        carry_values(&fuser, i);
    LLVMDisposeBuilder(fuser.builder);
    arena_release(arena);
}
