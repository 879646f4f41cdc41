#include "llvm/silent.h"

#include "support/map.h"
#include "llvm/ir.h"
#include "llvm/surgery.h"

Silence silence_of(LLVMValueRef instruction)
{
    static const struct {
        const char *prefix;
        Silence silence;
    } INTRINSICS[] = {
        {"llvm.lifetime.start", SILENT_START},
        {"llvm.lifetime.end", SILENT_END},
        {"llvm.assume", SILENT_ASSUMPTION},
        {"llvm.experimental.noalias.scope.decl", SILENT_SCOPE},
        {"llvm.dbg.", SILENT_DEBUG},
    };
    uint64_t bytes = 0;
    if (LLVMIsAAllocaInst(instruction))
        return bridge_is_static_alloca(instruction, &bytes) ? SILENT_SLOT : SILENT_NOT;
    const char *name = intrinsic_name(instruction);
    for (size_t i = 0; name && i < COUNT_OF(INTRINSICS); i++)
        if (strncmp(name, INTRINSICS[i].prefix, strlen(INTRINSICS[i].prefix)) == 0)
            return INTRINSICS[i].silence;
    return bridge_is_constant_offset(instruction) ? SILENT_OFFSET : SILENT_NOT;
}

static bool is_marker(LLVMValueRef instruction)
{
    Silence silence = silence_of(instruction);
    return silence == SILENT_START || silence == SILENT_END;
}

LLVMValueRef silent_marked_slot(LLVMValueRef marker)
{
    return LLVMGetOperand(marker, LLVMGetNumArgOperands(marker) - 1);
}

static bool is_plain(LLVMValueRef marker)
{
    uint64_t bytes = 0;
    LLVMValueRef slot = silent_marked_slot(marker);
    if (!LLVMIsAAllocaInst(slot) || !bridge_is_static_alloca(slot, &bytes))
        return false;
    long long stated = LLVMGetNumArgOperands(marker) > 1
                           ? LLVMConstIntGetSExtValue(LLVMGetOperand(marker, 0))
                           : -1;
    return stated == -1 || (uint64_t)stated == bytes;
}

bool silent_markers_are_plain(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (is_marker(instruction) && !is_plain(instruction))
                return false;
    return true;
}

void silent_drop_markers(LLVMValueRef slot)
{
    for (LLVMUseRef use = LLVMGetFirstUse(slot); use;) {
        LLVMValueRef user = LLVMGetUser(use);
        use = LLVMGetNextUse(use);
        if (is_marker(user))
            LLVMInstructionEraseFromParent(user);
    }
}

static void drop_all(LLVMBasicBlockRef block, Silence silence)
{
    for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
        LLVMValueRef instruction = next;
        next = LLVMGetNextInstruction(next);
        if (silence_of(instruction) == silence)
            LLVMInstructionEraseFromParent(instruction);
    }
}

void silent_drop_last_ends(LLVMValueRef function)
{
    Arena arena = {0};
    Map before_start = {0};
    ValueList pending = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (instruction, block)
            if (silence_of(instruction) == SILENT_START)
                VECTOR_PUSH(&arena, &pending, instruction);
    while (pending.count) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(pending.items[--pending.count]);
        if (map_get(&before_start, map_key(block)) != NO_INDEX)
            continue;
        map_put(&arena, &before_start, map_key(block), 0);
        FOR_EACH_USE (use, LLVMBasicBlockAsValue(block))
            VECTOR_PUSH(&arena, &pending, LLVMGetUser(use));
    }
    FOR_EACH_BLOCK (block, function)
        if (map_get(&before_start, map_key(block)) == NO_INDEX)
            drop_all(block, SILENT_END);
    arena_release(&arena);
}

static bool reaches_phi(LLVMValueRef address)
{
    FOR_EACH_USE (use, address) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_derived =
            LLVMIsAGetElementPtrInst(user) || LLVMIsASelectInst(user) || LLVMIsACastInst(user);
        if (LLVMIsAPHINode(user) || (is_derived && reaches_phi(user)))
            return true;
    }
    return false;
}

static bool starts_slot(LLVMValueRef instruction, LLVMValueRef slot)
{
    return instruction && silence_of(instruction) == SILENT_START &&
           silent_marked_slot(instruction) == slot;
}

static bool is_lone_start(LLVMValueRef instruction, LLVMValueRef slot)
{
    return starts_slot(instruction, slot) &&
           !starts_slot(LLVMGetPreviousInstruction(instruction), slot) &&
           !starts_slot(LLVMGetNextInstruction(instruction), slot);
}

/* Every start is doubled, since a later pass may make one start of several, or drop an end. */
void silent_pin_starts(LLVMValueRef function)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)));
    FOR_EACH_INSTRUCTION (slot, LLVMGetEntryBasicBlock(function)) {
        if (!LLVMIsAAllocaInst(slot) || !reaches_phi(slot))
            continue;
        FOR_EACH_USE (use, slot) {
            if (!is_lone_start(LLVMGetUser(use), slot))
                continue;
            LLVMPositionBuilderBefore(builder, LLVMGetUser(use));
            LLVMInsertIntoBuilder(builder, LLVMInstructionClone(LLVMGetUser(use)));
        }
    }
    LLVMDisposeBuilder(builder);
}

void silent_drop_assumptions(LLVMValueRef function)
{
    FOR_EACH_BLOCK (block, function)
        drop_all(block, SILENT_ASSUMPTION);
}
