#include "llvm/pgo.h"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/ProfileData/InstrProfWriter.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Transforms/Instrumentation/PGOInstrumentation.h>

using namespace llvm;

namespace
{

struct Silence : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo & /*info*/) override
    {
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

} // namespace

void bridge_pgo_apply(LLVMModuleRef module, const BridgeCounters *functions, size_t count)
{
    static const char PATH[] = "/profile";
    const auto files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    files->addFile(PATH, 0, write_indexed_profile({functions, count}));

    LLVMContext &context = unwrap(module)->getContext();
    std::unique_ptr<DiagnosticHandler> host = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::make_unique<Silence>());
    run_pass(*unwrap(module), PGOInstrumentationUse(PATH, "", false, files));
    /* LLVM cannot be asked whether the host's handler filters remarks. Those of lld and opt do. */
    context.setDiagnosticHandler(std::move(host), true);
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
