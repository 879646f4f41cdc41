#include "llvm/ir.h"

#include "llvm/copy.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/Verifier.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

bool bridge_is_dso_local(LLVMValueRef global)
{
    return unwrap<GlobalValue>(global)->isDSOLocal();
}

bool bridge_is_interposable(LLVMValueRef global)
{
    return unwrap<GlobalValue>(global)->isInterposable();
}

bool bridge_is_library_function(LLVMValueRef function)
{
    const auto *known = unwrap<Function>(function);
    LibFunc which{};
    return TargetLibraryInfoImpl(Triple(known->getParent()->getTargetTriple()))
        .getLibFunc(*known, which);
}

bool bridge_has_library_name(LLVMValueRef global)
{
    const auto *known = unwrap<GlobalValue>(global);
    LibFunc which{};
    return TargetLibraryInfoImpl(Triple(known->getParent()->getTargetTriple()))
        .getLibFunc(known->getName(), which);
}

size_t bridge_comdat_size(LLVMComdatRef comdat)
{
    return unwrap(comdat)->getUsers().size();
}

bool bridge_is_thread_dependent(LLVMValueRef constant)
{
    const Constant *value = unwrap<Constant>(constant);
    return !isa<ConstantData>(value) && value->isThreadDependent();
}

LLVMValueRef bridge_underlying_global(LLVMValueRef constant)
{
    return wrap(dyn_cast<GlobalValue>(unwrap(constant)->stripInBoundsConstantOffsets()));
}

void bridge_drop_dead_constant_users(LLVMValueRef global)
{
    unwrap<GlobalValue>(global)->removeDeadConstantUsers();
}

bool bridge_is_position_independent(LLVMModuleRef module)
{
    return unwrap(module)->getPICLevel() != PICLevel::NotPIC;
}

bool bridge_has_small_code_model(LLVMModuleRef module)
{
    return unwrap(module)->getCodeModel().value_or(CodeModel::Small) == CodeModel::Small;
}

const char *bridge_metadata_kind_name(LLVMContextRef context, unsigned kind, size_t *length)
{
    SmallVector<StringRef, 64> names;
    unwrap(context)->getMDKindNames(names);
    *length = names[kind].size();
    return names[kind].data();
}

LLVMValueRef bridge_function_metadata(LLVMValueRef function, unsigned kind)
{
    MDNode *node = unwrap<Function>(function)->getMetadata(kind);
    return node ? wrap(MetadataAsValue::get(node->getContext(), node)) : nullptr;
}

namespace
{

uint64_t pack(std::initializer_list<unsigned> bytes)
{
    uint64_t packed = 0;
    for (const unsigned byte : bytes)
        packed = packed << 8U | byte;
    return packed;
}

template <typename Access> uint64_t access_state(const Access &access)
{
    if (access.isSimple())
        return 0;
    return pack({1, access.isVolatile(), static_cast<unsigned>(access.getOrdering()),
                 access.getSyncScopeID(), Log2(access.getAlign())});
}

} // namespace

uint64_t bridge_instruction_state(LLVMValueRef instruction)
{
    const Value *value = unwrap(instruction);
    if (const auto *compare = dyn_cast<CmpInst>(value))
        return compare->getPredicate();
    if (const auto *load = dyn_cast<LoadInst>(value))
        return access_state(*load);
    if (const auto *store = dyn_cast<StoreInst>(value))
        return access_state(*store);
    if (const auto *fence = dyn_cast<FenceInst>(value))
        return pack({static_cast<unsigned>(fence->getOrdering()), fence->getSyncScopeID()});
    if (const auto *update = dyn_cast<AtomicRMWInst>(value))
        return pack({update->getOperation(), update->isVolatile(),
                     static_cast<unsigned>(update->getOrdering()), update->getSyncScopeID(),
                     Log2(update->getAlign())});
    if (const auto *swap = dyn_cast<AtomicCmpXchgInst>(value))
        return pack({swap->isWeak(), swap->isVolatile(),
                     static_cast<unsigned>(swap->getSuccessOrdering()),
                     static_cast<unsigned>(swap->getFailureOrdering()), swap->getSyncScopeID(),
                     Log2(swap->getAlign())});
    if (const auto *pad = dyn_cast<LandingPadInst>(value))
        return pad->isCleanup();
    return 0;
}

LLVMValueRef bridge_switch_case_value(LLVMValueRef instruction, unsigned successor)
{
    return wrap((unwrap<SwitchInst>(instruction)->case_begin() + (successor - 1))->getCaseValue());
}

bool bridge_is_static_alloca(LLVMValueRef instruction, uint64_t *size_bytes)
{
    const auto *slot = unwrap<AllocaInst>(instruction);
    if (!slot->isStaticAlloca() || slot->isSwiftError() || slot->getAddressSpace() != 0)
        return false;
    const std::optional<TypeSize> size = slot->getAllocationSize(slot->getDataLayout());
    if (!size || size->isScalable())
        return false;
    *size_bytes = size->getFixedValue();
    return true;
}

bool bridge_block_address_is_taken(LLVMBasicBlockRef block)
{
    return unwrap(block)->hasAddressTaken();
}

bool bridge_is_callee(LLVMUseRef use)
{
    const auto *call = dyn_cast<CallBase>(unwrap(use)->getUser());
    return call != nullptr && call->isCallee(unwrap(use));
}

bool bridge_is_uncaptured_argument(LLVMUseRef use)
{
    const auto *call = dyn_cast<CallBase>(unwrap(use)->getUser());
    return call != nullptr && call->isArgOperand(unwrap(use)) &&
           call->doesNotCapture(call->getArgOperandNo(unwrap(use)));
}

bool bridge_decompose_address(LLVMValueRef gep, BridgeAddress *address)
{
    const auto *instruction = unwrap<GetElementPtrInst>(gep);
    if (!instruction->getType()->isPointerTy())
        return false;
    const DataLayout &layout = instruction->getDataLayout();
    Type *index_type = layout.getIndexType(instruction->getType());
    const unsigned bits = index_type->getIntegerBitWidth();
#if LLVM_VERSION_MAJOR >= 20
    SmallMapVector<Value *, APInt, 4> variables;
#else
    MapVector<Value *, APInt> variables;
#endif
    APInt offset(bits, 0);
    if (!instruction->collectOffset(layout, bits, variables, offset) || variables.size() > 1)
        return false;
    *address = {nullptr, nullptr, wrap(ConstantInt::get(index_type, offset))};
    if (variables.empty())
        return true;
    const auto &[index, stride] = variables.front();
    address->index = wrap(index);
    address->stride = wrap(ConstantInt::get(index_type, stride));
    return index->getType() == index_type && stride.isIntN(31);
}

bool bridge_intersect_flags(LLVMValueRef kept, LLVMValueRef other)
{
    auto *instruction = unwrap<Instruction>(kept);
    const unsigned before = instruction->getRawSubclassOptionalData();
    instruction->andIRFlags(unwrap(other));
    /* LLVM 19's andIRFlags overlooks the flags of trunc. */
    if (auto *narrowing = dyn_cast<TruncInst>(instruction)) {
        const auto *twin = unwrap<TruncInst>(other);
        narrowing->setHasNoSignedWrap(narrowing->hasNoSignedWrap() && twin->hasNoSignedWrap());
        narrowing->setHasNoUnsignedWrap(narrowing->hasNoUnsignedWrap() &&
                                        twin->hasNoUnsignedWrap());
    }
    return instruction->getRawSubclassOptionalData() != before;
}

bool bridge_drop_flags(LLVMValueRef instruction)
{
    auto *value = unwrap<Instruction>(instruction);
    const bool had_flags = value->hasPoisonGeneratingFlags();
    value->dropPoisonGeneratingFlags();
    return had_flags;
}

void bridge_build_lifetime(LLVMBuilderRef builder, LLVMValueRef slot, bool starts)
{
    if (starts)
        unwrap(builder)->CreateLifetimeStart(unwrap(slot));
    else
        unwrap(builder)->CreateLifetimeEnd(unwrap(slot));
}

LLVMBasicBlockRef bridge_split_normal_edge(LLVMValueRef invoke)
{
    auto *call = unwrap<InvokeInst>(invoke);
    BasicBlock *target = call->getNormalDest();
    BasicBlock *edge = BasicBlock::Create(call->getContext(), "", call->getFunction(), target);
    BranchInst::Create(target, edge)->setDebugLoc(call->getDebugLoc());
    target->replacePhiUsesWith(call->getParent(), edge);
    call->setNormalDest(edge);
    return wrap(edge);
}

void tailor::copy_body(Function &to, const Function &from, ValueToValueMapTy &map,
                       ValueMaterializer *globals)
{
    for (const Argument &argument : from.args())
        map[&argument] = to.getArg(argument.getArgNo());
    for (const BasicBlock &block : from) {
        BasicBlock *copy = BasicBlock::Create(to.getContext(), "", &to);
        map[&block] = copy;
        for (const Instruction &instruction : block) {
            if (isa<DbgInfoIntrinsic>(instruction))
                continue;
            Instruction *clone = instruction.clone();
            clone->setDebugLoc({});
            /* These can lead to debug information, or to symbols that are not copied. */
            clone->setMetadata(LLVMContext::MD_loop, nullptr);
            clone->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
            clone->setMetadata(LLVMContext::MD_callees, nullptr);
            clone->setMetadata("heapallocsite", nullptr);
            clone->insertInto(copy, copy->end());
            map[&instruction] = clone;
        }
    }
    ValueMapper mapper(map, RF_NoModuleLevelChanges, nullptr, globals);
    for (BasicBlock &block : to)
        for (Instruction &instruction : block)
            mapper.remapInstruction(instruction);
    if (from.hasPersonalityFn())
        to.setPersonalityFn(mapper.mapConstant(*from.getPersonalityFn()));
    to.setMetadata(LLVMContext::MD_prof, from.getMetadata(LLVMContext::MD_prof));
}

LLVMValueRef bridge_function_like(LLVMValueRef function)
{
    auto *model = unwrap<Function>(function);
    Function *copy = Function::Create(model->getFunctionType(), GlobalValue::ExternalLinkage,
                                      model->getAddressSpace(), "", model->getParent());
    copy->copyAttributesFrom(model);
    copy->setPersonalityFn(nullptr);
    return wrap(copy);
}

LLVMValueRef bridge_function_copy(LLVMValueRef function)
{
    auto *copy = unwrap<Function>(bridge_function_like(function));
    ValueToValueMapTy map;
    tailor::copy_body(*copy, *unwrap<Function>(function), map, nullptr);
    copy->setLinkage(unwrap<Function>(function)->getLinkage());
    return wrap(copy);
}

void bridge_function_clear(LLVMValueRef function)
{
    auto *owner = unwrap<Function>(function);
    for (BasicBlock &block : *owner)
        block.dropAllReferences();
    while (!owner->empty())
        owner->begin()->eraseFromParent();
    owner->setPersonalityFn(nullptr);
}

void bridge_function_move_after(LLVMValueRef function, LLVMValueRef place)
{
    auto *moved = unwrap<Function>(function);
    Module::FunctionListType &list = moved->getParent()->getFunctionList();
    list.splice(std::next(unwrap<Function>(place)->getIterator()), list, moved->getIterator());
}

bool bridge_function_is_valid(LLVMValueRef function)
{
    return !verifyFunction(*unwrap<Function>(function));
}
