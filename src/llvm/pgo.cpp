#include "llvm/pgo.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/ProfileData/InstrProfWriter.h>
#include <llvm/ProfileData/ProfileCommon.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>

using namespace llvm;

namespace
{

struct Silence : DiagnosticHandler {
    std::string first_error;

    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
        const auto *problem = dyn_cast<DiagnosticInfoPGOProfile>(&info);
        if (problem && problem->getSeverity() == DS_Error && first_error.empty())
            first_error = problem->getMsg().str();
        return true;
    }
};

std::unique_ptr<MemoryBuffer> write_indexed_profile(ArrayRef<BridgeCounters> functions)
{
    InstrProfWriter writer;
    consumeError(writer.mergeProfileKind(InstrProfKind::IRInstrumentation));
    for (const BridgeCounters &counters : functions) {
        const std::string name = getIRPGOFuncName(*unwrap<Function>(counters.function));
        writer.addRecord({name, counters.flow_hash,
                          std::vector<uint64_t>(counters.counts, counters.counts + counters.count)},
                         [](Error problem) { consumeError(std::move(problem)); });
    }
    return writer.writeBuffer();
}

void run_pass(Module &module, PGOInstrumentationUse pass)
{
    PassBuilder builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager call_graph;
    ModuleAnalysisManager modules;
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(call_graph);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, call_graph, modules);
    pass.run(module, modules);
}

/* Returns the first error, or nothing. */
std::string run_silently(Module &module, PGOInstrumentationUse pass)
{
    LLVMContext &context = module.getContext();
    std::unique_ptr<DiagnosticHandler> host = context.getDiagnosticHandler();
    auto silence = std::make_unique<Silence>();
    const Silence &heard = *silence;
    context.setDiagnosticHandler(std::move(silence));
    run_pass(module, std::move(pass));
    std::string problem = heard.first_error;
    /* LLVM cannot be asked whether the host's handler filters remarks. Those of lld and opt do. */
    context.setDiagnosticHandler(std::move(host), true);
    return problem;
}

/* In millionths of all counts: the summary's entries that LLVM takes its thresholds from. */
constexpr uint32_t HOT_CUTOFF = 990000;
constexpr uint32_t COLD_CUTOFF = 999999;

std::unique_ptr<ProfileSummary> summary_of(const Module &module)
{
    std::unique_ptr<ProfileSummary> summary(
        ProfileSummary::getFromMD(module.getProfileSummary(false)));
    if (!summary || summary->getKind() != ProfileSummary::PSK_Instr ||
        summary->getDetailedSummary().empty() ||
        summary->getDetailedSummary().back().Cutoff < COLD_CUTOFF)
        return nullptr;
    return summary;
}

} // namespace

void bridge_pgo_apply(LLVMModuleRef module, const BridgeCounters *functions, size_t count)
{
    static const char PATH[] = "/profile";
    const auto files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    files->addFile(PATH, 0, write_indexed_profile({functions, count}));
    run_silently(*unwrap(module), PGOInstrumentationUse(PATH, "", false, files));
}

char *bridge_pgo_apply_file(LLVMModuleRef module, const char *path)
{
    const std::string problem = run_silently(*unwrap(module), PGOInstrumentationUse(path));
    return problem.empty() ? nullptr : LLVMCreateMessage(problem.c_str());
}

void bridge_pgo_set_targets(LLVMValueRef call, const BridgeCallTarget *targets, size_t count,
                            uint64_t total)
{
    SmallVector<InstrProfValueData> values;
    for (const BridgeCallTarget &target : ArrayRef(targets, count))
        values.push_back(
            {IndexedInstrProf::ComputeHash(getIRPGOFuncName(*unwrap<Function>(target.function))),
             target.count});
    Instruction &instruction = *unwrap<Instruction>(call);
    annotateValueSite(*instruction.getModule(), instruction, values, total, IPVK_IndirectCallTarget,
                      static_cast<uint32_t>(count));
}

bool bridge_pgo_thresholds(LLVMModuleRef module, BridgeThresholds *thresholds)
{
    const std::unique_ptr<ProfileSummary> summary = summary_of(*unwrap(module));
    if (!summary)
        return false;
    const SummaryEntryVector &entries = summary->getDetailedSummary();
    *thresholds = {ProfileSummaryBuilder::getEntryForPercentile(entries, COLD_CUTOFF).MinCount,
                   ProfileSummaryBuilder::getEntryForPercentile(entries, HOT_CUTOFF).MinCount};
    return true;
}

void bridge_pgo_raise_thresholds(LLVMModuleRef module, BridgeThresholds least)
{
    const std::unique_ptr<ProfileSummary> old = summary_of(*unwrap(module));
    if (!old)
        return;
    SummaryEntryVector entries;
    for (const ProfileSummaryEntry &entry : old->getDetailedSummary())
        entries.emplace_back(entry.Cutoff,
                             std::max(entry.MinCount, entry.Cutoff <= HOT_CUTOFF ? least.least_hot
                                                                                 : least.most_cold),
                             entry.NumCounts);
    ProfileSummary raised(old->getKind(), entries, old->getTotalCount(), old->getMaxCount(),
                          old->getMaxInternalCount(), old->getMaxFunctionCount(),
                          old->getNumCounts(), old->getNumFunctions());
    unwrap(module)->setProfileSummary(raised.getMD(unwrap(module)->getContext()), old->getKind());
}
