#include "llvm/surgery.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace
{

/* Small enough that sums and differences of offsets cannot overflow. */
constexpr unsigned OFFSET_BITS = 32;

std::optional<int64_t> constant_offset(const Value *value, const DataLayout &layout)
{
    const auto *address = dyn_cast<GEPOperator>(value);
    if (address == nullptr || !address->getType()->isPointerTy())
        return std::nullopt;
    APInt offset(layout.getIndexTypeSizeInBits(address->getType()), 0);
    if (!address->accumulateConstantOffset(layout, offset) || !offset.isSignedIntN(OFFSET_BITS))
        return std::nullopt;
    return offset.getSExtValue();
}

const Module *module_of(const Value *value)
{
    while (isa<ConstantExpr>(value))
        value = cast<ConstantExpr>(value)->getOperand(0);
    if (const auto *instruction = dyn_cast<Instruction>(value))
        return instruction->getModule();
    const auto *global = dyn_cast<GlobalValue>(value);
    return global != nullptr ? global->getParent() : nullptr;
}

std::optional<int64_t> constant_offset(const Value *value)
{
    const Module *module = isa<GEPOperator>(value) ? module_of(value) : nullptr;
    return module != nullptr ? constant_offset(value, module->getDataLayout()) : std::nullopt;
}

bool is_beyond(const Use &use, const BasicBlock *block)
{
    const auto *user = cast<Instruction>(use.getUser());
    const auto *phi = dyn_cast<PHINode>(user);
    return (phi != nullptr ? phi->getIncomingBlock(use) : user->getParent()) != block;
}

} // namespace

bool bridge_is_constant_offset(LLVMValueRef value)
{
    return constant_offset(unwrap(value)).has_value();
}

LLVMValueRef bridge_strip_offset(LLVMValueRef value, int64_t *offset)
{
    Value *root = unwrap(value);
    *offset = 0;
    while (const std::optional<int64_t> step = constant_offset(root)) {
        *offset += *step;
        root = cast<GEPOperator>(root)->getPointerOperand();
    }
    return wrap(root);
}

LLVMValueRef bridge_build_offset(LLVMBuilderRef builder, LLVMValueRef root, int64_t offset)
{
    if (offset == 0)
        return root;
    IRBuilder<> &maker = *unwrap(builder);
    Type *index = maker.GetInsertBlock()->getDataLayout().getIndexType(unwrap(root)->getType());
    const APInt amount = APInt(64, offset, true).sextOrTrunc(index->getIntegerBitWidth());
    return wrap(maker.CreatePtrAdd(unwrap(root), maker.getInt(amount)));
}

size_t bridge_reverse_postorder(LLVMValueRef function, LLVMBasicBlockRef *blocks)
{
    size_t count = 0;
    for (const BasicBlock *block : ReversePostOrderTraversal(unwrap<Function>(function)))
        blocks[count++] = wrap(block);
    return count;
}

bool bridge_may_unwind(LLVMValueRef instruction)
{
    const auto *step = unwrap<Instruction>(instruction);
    return isa<InvokeInst>(step) || step->mayThrow();
}

LLVMValueRef bridge_call_like(LLVMValueRef invoke)
{
    return wrap(createCallMatchingInvoke(unwrap<InvokeInst>(invoke)));
}

void bridge_retire_variables(LLVMValueRef instruction, LLVMValueRef before)
{
    auto *place = unwrap<Instruction>(before);
    for (DbgVariableRecord &record : make_early_inc_range(
             filterDbgVars(unwrap<Instruction>(instruction)->getDbgRecordRange()))) {
        if (!record.isDbgDeclare())
            record.setKillLocation();
        record.removeFromParent();
        place->getParent()->insertDbgRecordBefore(&record, place->getIterator());
    }
}

LLVMBasicBlockRef bridge_unique_predecessor(LLVMBasicBlockRef block)
{
    return wrap(unwrap(block)->getUniquePredecessor());
}

LLVMValueRef bridge_incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    return wrap(unwrap<PHINode>(phi)->getIncomingValueForBlock(unwrap(from)));
}

bool bridge_is_used_beyond(LLVMValueRef value, LLVMBasicBlockRef block)
{
    return any_of(unwrap(value)->uses(),
                  [block](const Use &use) { return is_beyond(use, unwrap(block)); });
}

void bridge_replace_uses_beyond(LLVMValueRef value, LLVMValueRef with, LLVMBasicBlockRef block)
{
    unwrap(value)->replaceUsesWithIf(
        unwrap(with), [block](const Use &use) { return is_beyond(use, unwrap(block)); });
}

void bridge_delete_block(LLVMBasicBlockRef block)
{
    DeleteDeadBlock(unwrap(block), nullptr, true);
}

void bridge_replace_pad(LLVMBasicBlockRef pad, LLVMBasicBlockRef with)
{
    for (BasicBlock *from : SmallVector<BasicBlock *>(predecessors(unwrap(pad))))
        cast<InvokeInst>(from->getTerminator())->setUnwindDest(unwrap(with));
    bridge_delete_block(pad);
}

void bridge_straighten(LLVMValueRef function)
{
    for (BasicBlock &block : make_early_inc_range(*unwrap<Function>(function))) {
        for (Instruction &instruction : make_early_inc_range(reverse(block)))
            if (isa<GetElementPtrInst, PHINode>(instruction) && instruction.use_empty()) {
                salvageDebugInfo(instruction);
                instruction.eraseFromParent();
            }
        if (MergeBlockIntoPredecessor(&block))
            continue;
        const auto *jump = dyn_cast<BranchInst>(&*block.getFirstNonPHIIt());
        if (jump != nullptr && jump->isUnconditional() && !block.isEntryBlock())
            TryToSimplifyUncondBranchFromEmptyBlock(&block);
    }
}

bool bridge_sweep(LLVMValueRef function)
{
    Function &subject = *unwrap<Function>(function);
    df_iterator_default_set<BasicBlock *> reachable;
    SmallVector<Instruction *, 0> addresses;
    for (BasicBlock *block : depth_first_ext(&subject, reachable))
        for (Instruction &instruction : *block)
            if (isa<GetElementPtrInst>(instruction))
                addresses.push_back(&instruction);
    SmallVector<BasicBlock *, 0> dead;
    for (BasicBlock &block : subject)
        if (!reachable.contains(&block))
            dead.push_back(&block);
    for (BasicBlock *block : dead) {
        for (BasicBlock *successor : successors(block))
            if (reachable.contains(successor))
                successor->removePredecessor(block, true);
        block->dropAllReferences();
    }
    /* An unused address would pass for a use of what it points to. */
    for (Instruction *address : reverse(addresses))
        if (address->use_empty()) {
            salvageDebugInfo(*address);
            address->eraseFromParent();
        }
    bool is_whole = true;
    for (BasicBlock *block : dead) {
        for (Instruction &instruction : *block) {
            is_whole = is_whole && instruction.use_empty();
            if (!instruction.getType()->isVoidTy())
                instruction.replaceAllUsesWith(PoisonValue::get(instruction.getType()));
        }
    }
    for (BasicBlock *block : dead)
        block->eraseFromParent();
    return is_whole && !verifyFunction(subject);
}
