#include "cost/size.h"

#include "support/arena.h"
#include "llvm/ir.h"
#include "llvm/object.h"

#include <llvm-c/Target.h>

enum {
    EH_FRAME_HDR_ENTRY_BYTES = 8,
    WORDS_PER_DYNAMIC_RELOCATION = 3,
};

static uint64_t round_up(uint64_t bytes, uint64_t alignment)
{
    return alignment ? (bytes + alignment - 1) / alignment * alignment : bytes;
}

static uint64_t count_addresses(LLVMValueRef constant)
{
    if (LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMPointerTypeKind)
        return !LLVMIsNull(constant) && !LLVMIsUndef(constant);
    if (!LLVMIsAConstantArray(constant) && !LLVMIsAConstantStruct(constant))
        return 0;
    uint64_t count = 0;
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        count += count_addresses(LLVMGetOperand(constant, (unsigned)i));
    return count;
}

static uint64_t relocation_bytes(LLVMValueRef variable)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(variable));
    return count_addresses(LLVMGetInitializer(variable)) * WORDS_PER_DYNAMIC_RELOCATION *
           LLVMPointerSize(layout);
}

/* Only ELF objects record frame sizes; elsewhere the local variables stand for the frame. */
static uint64_t local_variable_bytes(LLVMValueRef function)
{
    uint64_t total = 0;
    for (LLVMValueRef at = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)); at;
         at = LLVMGetNextInstruction(at)) {
        uint64_t bytes = 0;
        if (LLVMIsAAllocaInst(at) && bridge_is_static_alloca(at, &bytes))
            total += bytes;
    }
    return total;
}

static TrueSize add_up(const SizeTarget *target, LLVMValueRef global, const BridgeEmitted *emitted)
{
    TrueSize size = {.bytes = round_up(emitted->bytes, emitted->alignment)};
    if (!LLVMIsAFunction(global)) {
        size.bytes += target->position_independent ? relocation_bytes(global) : 0;
        return size;
    }
    size.bytes += emitted->exception_table_bytes + emitted->other_bytes;
    if (emitted->eh_frame_bytes)
        size.bytes += emitted->eh_frame_bytes + EH_FRAME_HDR_ENTRY_BYTES;
    size.frame_bytes =
        emitted->has_frame_bytes ? emitted->frame_bytes : local_variable_bytes(global);
    /* lld does not fold a function that has an exception table. */
    size.fold_hash = emitted->exception_table_bytes ? 0 : emitted->contents_hash;
    return size;
}

bool size_measure(const SizeTarget *target, const LLVMValueRef *globals, size_t count,
                  TrueSize *sizes)
{
    if (!count)
        return true;
    Arena arena = {0};
    BridgeEmitted *emitted = ARENA_NEW(&arena, BridgeEmitted, count);
    bool compiled = bridge_emit_apart(target->machine, globals, count, emitted);
    for (size_t i = 0; compiled && i < count; i++)
        sizes[i] = add_up(target, globals[i], &emitted[i]);
    arena_release(&arena);
    return compiled;
}
