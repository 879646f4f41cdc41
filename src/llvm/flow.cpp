#include "llvm/flow.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace
{

struct Frequencies {
    Frequencies(const Function &function, const LoopInfo &loops)
        : branches(function, loops), blocks(function, branches, loops)
    {
    }

    BranchProbabilityInfo branches;
    BlockFrequencyInfo blocks;
};

struct Evolution {
    Evolution(Function &function, DominatorTree &dominators, LoopInfo &loops)
        : known_library(Triple(function.getParent()->getTargetTriple())), library(known_library),
          assumptions(function), scalars(function, library, assumptions, dominators, loops)
    {
    }

    TargetLibraryInfoImpl known_library;
    TargetLibraryInfo library;
    AssumptionCache assumptions;
    ScalarEvolution scalars;
};

Loop *loop_of(BridgeLoop *loop)
{
    return reinterpret_cast<Loop *>(loop);
}

} // namespace

/* The dearer analyses are made when first asked for. */
struct BridgeFlow {
    explicit BridgeFlow(Function &function)
        : function(&function), dominators(function), loops(dominators)
    {
    }

    Function *function;
    DominatorTree dominators;
    LoopInfo loops;
    std::optional<PostDominatorTree> post_dominators;
    std::optional<Frequencies> frequencies;
    std::optional<Evolution> evolution;
};

BridgeFlow *bridge_flow_create(LLVMValueRef function)
{
    return new BridgeFlow(*unwrap<Function>(function));
}

void bridge_flow_destroy(BridgeFlow *flow)
{
    delete flow;
}

bool bridge_flow_reaches(const BridgeFlow *flow, LLVMBasicBlockRef block)
{
    return flow->dominators.isReachableFromEntry(unwrap(block));
}

bool bridge_flow_dominates(const BridgeFlow *flow, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    return flow->dominators.dominates(unwrap(a), unwrap(b));
}

bool bridge_flow_post_dominates(BridgeFlow *flow, LLVMBasicBlockRef a, LLVMBasicBlockRef b)
{
    if (!flow->post_dominators)
        flow->post_dominators.emplace(*flow->function);
    return flow->post_dominators->dominates(unwrap(a), unwrap(b));
}

bool bridge_flow_is_available(const BridgeFlow *flow, LLVMValueRef value, LLVMValueRef instruction)
{
    return flow->dominators.dominates(unwrap(value), unwrap<Instruction>(instruction));
}

double bridge_flow_probability(BridgeFlow *flow, LLVMBasicBlockRef block, unsigned slot)
{
    if (!flow->frequencies)
        flow->frequencies.emplace(*flow->function, flow->loops);
    const BranchProbability probability =
        flow->frequencies->branches.getEdgeProbability(unwrap(block), slot);
    return static_cast<double>(probability.getNumerator()) / BranchProbability::getDenominator();
}

double bridge_flow_frequency(BridgeFlow *flow, LLVMBasicBlockRef block)
{
    if (!flow->frequencies)
        flow->frequencies.emplace(*flow->function, flow->loops);
    const BlockFrequencyInfo &blocks = flow->frequencies->blocks;
    return static_cast<double>(blocks.getBlockFreq(unwrap(block)).getFrequency()) /
           static_cast<double>(blocks.getEntryFreq().getFrequency());
}

BridgeLoop *bridge_flow_loop(const BridgeFlow *flow, LLVMBasicBlockRef block)
{
    return reinterpret_cast<BridgeLoop *>(flow->loops.getLoopFor(unwrap(block)));
}

uint32_t bridge_flow_trip_count(BridgeFlow *flow, BridgeLoop *loop, LLVMBasicBlockRef exiting)
{
    if (!flow->evolution)
        flow->evolution.emplace(*flow->function, flow->dominators, flow->loops);
    return flow->evolution->scalars.getSmallConstantTripCount(loop_of(loop), unwrap(exiting));
}

BridgeLoop *bridge_loop_parent(BridgeLoop *loop)
{
    return reinterpret_cast<BridgeLoop *>(loop_of(loop)->getParentLoop());
}

LLVMBasicBlockRef bridge_loop_header(BridgeLoop *loop)
{
    return wrap(loop_of(loop)->getHeader());
}

LLVMBasicBlockRef bridge_loop_preheader(BridgeLoop *loop)
{
    return wrap(loop_of(loop)->getLoopPreheader());
}

bool bridge_loop_contains(BridgeLoop *loop, LLVMBasicBlockRef block)
{
    return loop_of(loop)->contains(unwrap(block));
}

bool bridge_loop_is_innermost(BridgeLoop *loop)
{
    return loop_of(loop)->isInnermost();
}

void bridge_loop_set_property(BridgeLoop *loop, const char *name, unsigned value)
{
    addStringMetadataToLoop(loop_of(loop), name, value);
}

void bridge_loop_delay_unrolling(BridgeLoop *loop)
{
    Loop *subject = loop_of(loop);
    if (hasUnrollTransformation(subject) != TM_Unspecified ||
        hasVectorizeTransformation(subject) != TM_Unspecified)
        return;
    LLVMContext &context = subject->getHeader()->getContext();
    MDNode *vectorized = MDNode::get(
        context, {MDString::get(context, "llvm.loop.isvectorized"),
                  ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))});
    MDNode *afterwards = MDNode::get(
        context, {MDString::get(context, "llvm.loop.vectorize.followup_vectorized"), vectorized});
    MDNode *meanwhile = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"));
    subject->setLoopID(
        makePostTransformationMetadata(context, subject->getLoopID(), {}, {meanwhile, afterwards}));
}

size_t bridge_loop_block_count(BridgeLoop *loop)
{
    return loop_of(loop)->getNumBlocks();
}

LLVMBasicBlockRef bridge_loop_block(BridgeLoop *loop, size_t index)
{
    return wrap(loop_of(loop)->getBlocks()[index]);
}

bool bridge_entry_count(LLVMValueRef function, uint64_t *count)
{
    const std::optional<Function::ProfileCount> known = unwrap<Function>(function)->getEntryCount();
    *count = known ? known->getCount() : 0;
    return known.has_value();
}

void bridge_set_entry_count(LLVMValueRef function, uint64_t count)
{
    unwrap<Function>(function)->setEntryCount(count);
}

BridgeWeights bridge_branch_weights(LLVMValueRef terminator, double *weights)
{
    const Instruction &branch = *unwrap<Instruction>(terminator);
    SmallVector<uint32_t> found;
    if (!extractBranchWeights(branch, found) || found.size() != branch.getNumSuccessors())
        return BRIDGE_WEIGHTS_NONE;
    std::copy(found.begin(), found.end(), weights);
    return hasBranchWeightOrigin(branch) ? BRIDGE_WEIGHTS_EXPECTED : BRIDGE_WEIGHTS_PLAIN;
}

void bridge_set_branch_weights(LLVMValueRef branch, uint32_t if_true, uint32_t if_false)
{
    auto *instruction = unwrap<Instruction>(branch);
    instruction->setMetadata(
        LLVMContext::MD_prof,
        MDBuilder(instruction->getContext()).createBranchWeights(if_true, if_false));
}
