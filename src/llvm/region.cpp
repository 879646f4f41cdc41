#include "llvm/region.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

using namespace llvm;

namespace
{

using BlockSet = SmallSetVector<BasicBlock *, 16>;

BlockSet blocks_of(const BridgeRegion &region)
{
    BlockSet blocks;
    for (LLVMBasicBlockRef block : ArrayRef(region.blocks, region.block_count))
        blocks.insert(unwrap(block));
    return blocks;
}

void map_constants(const BridgeRegion &region, ValueToValueMapTy &map)
{
    for (size_t i = 0; i < region.replaced_count; i++)
        map[unwrap(region.replaced[i])] = unwrap(region.constants[i]);
}

BlockSet clone_blocks(const BlockSet &blocks, ValueToValueMapTy &map, Function &into)
{
    BlockSet copies;
    for (BasicBlock *block : blocks) {
        BasicBlock *copy = CloneBasicBlock(block, map, "", &into);
        map[block] = copy;
        copies.insert(copy);
    }
    /* Only unreachable blocks can lead into the middle of a region. */
    for (BasicBlock *copy : copies)
        for (PHINode &phi : copy->phis())
            phi.removeIncomingValueIf(
                [&](unsigned i) { return !blocks.contains(phi.getIncomingBlock(i)); }, false);
    return copies;
}

/* A phi uses its value at the end of the block that it comes from. */
BasicBlock *place_of(const Use &use)
{
    auto *user = cast<Instruction>(use.getUser());
    const auto *phi = dyn_cast<PHINode>(user);
    return phi != nullptr ? phi->getIncomingBlock(use) : user->getParent();
}

void add_exit_edges(const BlockSet &blocks, ValueToValueMapTy &map)
{
    for (BasicBlock *block : blocks) {
        for (BasicBlock *exit : successors(block)) {
            if (blocks.contains(exit))
                continue;
            for (PHINode &phi : exit->phis()) {
                Value *incoming = phi.getIncomingValueForBlock(block);
                Value *copy = map.lookup(incoming);
                phi.addIncoming(copy != nullptr ? copy : incoming, cast<BasicBlock>(map[block]));
            }
        }
    }
}

void join_values(const BlockSet &blocks, ValueToValueMapTy &map)
{
    for (BasicBlock *block : blocks) {
        for (Instruction &value : *block) {
            SmallVector<Use *, 8> outside;
            for (Use &use : value.uses())
                if (!blocks.contains(place_of(use)))
                    outside.push_back(&use);
            if (outside.empty() && !value.isUsedByMetadata())
                continue;
            SSAUpdater updater;
            updater.Initialize(value.getType(), "");
            updater.AddAvailableValue(block, &value);
            updater.AddAvailableValue(cast<BasicBlock>(map[block]), map[&value]);
            for (Use *use : outside)
                updater.RewriteUse(*use);
            SmallVector<DbgVariableRecord *, 4> records;
            if (auto *local = LocalAsMetadata::getIfExists(&value))
                for (DbgVariableRecord *record : local->getAllDbgVariableRecordUsers())
                    if (!blocks.contains(record->getParent()))
                        records.push_back(record);
            updater.UpdateDebugValues(&value, records);
        }
    }
}

SmallSetVector<Value *, 16> inputs_of(const BlockSet &blocks, const ValueToValueMapTy &replaced)
{
    SmallSetVector<Value *, 16> inputs;
    for (BasicBlock *block : blocks) {
        for (const Instruction &instruction : *block) {
            for (Value *operand : instruction.operands()) {
                auto *source = dyn_cast<Instruction>(operand);
                const bool is_input = source != nullptr ? !blocks.contains(source->getParent())
                                                        : isa<Argument>(operand);
                if (is_input && replaced.count(operand) == 0)
                    inputs.insert(operand);
            }
        }
    }
    return inputs;
}

/* Keeps the values that are used after the region, at the price of one store each. */
void add_exit(const BlockSet &blocks, ValueToValueMapTy &map, Function &function)
{
    LLVMContext &context = function.getContext();
    IRBuilder<> entry(&function.getEntryBlock());
    IRBuilder<> exit(BasicBlock::Create(context, "", &function));
    for (BasicBlock *block : blocks) {
        for (Instruction &value : *block) {
            /* The copies still use the originals here. */
            const bool leaves = any_of(value.users(), [&](User *user) {
                BasicBlock *place = cast<Instruction>(user)->getParent();
                return place->getParent() != &function && !blocks.contains(place);
            });
            if (!leaves || value.isTerminator())
                continue;
            auto *copy = cast<Instruction>(map[&value]);
            Value *cell = entry.CreateAlloca(value.getType());
            IRBuilder<>(copy->getParent()->getTerminator()).CreateStore(copy, cell);
            exit.CreateStore(exit.CreateLoad(value.getType(), cell), function.getArg(0), true);
        }
        for (BasicBlock *target : successors(block)) {
            if (map.count(target) != 0)
                continue;
            IRBuilder<> edge(BasicBlock::Create(context, "", &function));
            map[target] = edge.GetInsertBlock();
            if (target->isLandingPad())
                edge.Insert(target->getLandingPadInst()->clone());
            edge.CreateBr(exit.GetInsertBlock());
        }
    }
    entry.CreateBr(cast<BasicBlock>(map[blocks.front()]));
    Type *result = function.getReturnType();
    if (result->isVoidTy())
        exit.CreateRetVoid();
    else
        exit.CreateRet(Constant::getNullValue(result));
}

} // namespace

LLVMBasicBlockRef bridge_split_before(LLVMValueRef instruction)
{
    auto *first = unwrap<Instruction>(instruction);
    return wrap(first->getParent()->splitBasicBlock(first->getIterator()));
}

LLVMValueRef bridge_region_version(const BridgeRegion *region, LLVMValueRef condition)
{
    const BlockSet blocks = blocks_of(*region);
    BasicBlock *guard = blocks.front()->getSinglePredecessor();
    ValueToValueMapTy map;
    map_constants(*region, map);
    const BlockSet copies = clone_blocks(blocks, map, *guard->getParent());
    for (BasicBlock *copy : copies)
        copy->moveBefore(blocks.front());
    remapInstructionsInBlocks(copies.getArrayRef(), map);
    add_exit_edges(blocks, map);

    Instruction *jump = guard->getTerminator();
    Instruction *branch =
        IRBuilder<>(jump).CreateCondBr(unwrap(condition), copies.front(), blocks.front());
    jump->eraseFromParent();
    join_values(blocks, map);
    return wrap(branch);
}

LLVMValueRef bridge_region_extract(const BridgeRegion *region)
{
    const BlockSet blocks = blocks_of(*region);
    Function *owner = blocks.front()->getParent();
    LLVMContext &context = owner->getContext();
    ValueToValueMapTy map;
    map_constants(*region, map);
    const SmallSetVector<Value *, 16> inputs = inputs_of(blocks, map);
    SmallVector<Type *, 16> types = {PointerType::getUnqual(context)};
    for (const Value *input : inputs)
        types.push_back(input->getType());

    Function *function = Function::Create(FunctionType::get(owner->getReturnType(), types, false),
                                          GlobalValue::ExternalLinkage, "", owner->getParent());
    for (const Attribute &attribute : owner->getAttributes().getFnAttrs())
        if (attribute.isStringAttribute())
            function->addFnAttr(attribute);
    if (owner->hasPersonalityFn())
        function->setPersonalityFn(owner->getPersonalityFn());
    for (const auto [index, input] : enumerate(inputs))
        map[input] = function->getArg(index + 1);
    BasicBlock::Create(context, "", function);
    const BlockSet copies = clone_blocks(blocks, map, *function);
    add_exit(blocks, map, *function);
    remapInstructionsInBlocks(copies.getArrayRef(), map);
    stripDebugInfo(*function);
    return wrap(function);
}

LLVMValueRef bridge_function_clone(LLVMValueRef function)
{
    ValueToValueMapTy map;
    Function *clone = CloneFunction(unwrap<Function>(function), map);
    clone->setVisibility(GlobalValue::DefaultVisibility);
    clone->setDLLStorageClass(GlobalValue::DefaultStorageClass);
    clone->setLinkage(GlobalValue::InternalLinkage);
    clone->setComdat(nullptr);
    clone->removeFnAttr("wasm-export-name");
    clone->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
    return wrap(clone);
}

LLVMValueRef bridge_fold(LLVMValueRef instruction, const LLVMValueRef *operands)
{
    auto *folded = unwrap<Instruction>(instruction);
    SmallVector<Constant *, 4> constants;
    for (LLVMValueRef operand : ArrayRef(operands, folded->getNumOperands()))
        constants.push_back(unwrap<Constant>(operand));
    return wrap(ConstantFoldInstOperands(folded, constants, folded->getDataLayout()));
}
