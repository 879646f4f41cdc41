#include "llvm/passes.h"

#include "llvm/lean.hpp"

#include <llvm-c/Core.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

using namespace llvm;

namespace
{

void register_targets()
{
    [[maybe_unused]] static const bool once = [] {
        InitializeAllTargetInfos();
        InitializeAllTargets();
        InitializeAllTargetMCs();
        InitializeAllAsmPrinters();
        InitializeAllAsmParsers();
        return true;
    }();
}

const auto &key_of(const Triple &triple)
{
#if LLVM_VERSION_MAJOR >= 21
    return triple;
#else
    return triple.str();
#endif
}

TargetOptions target_options(const Module &module, const Triple &triple)
{
    TargetOptions options;
    options.FunctionSections = true;
    options.DataSections = true;
    options.EmitStackSizeSection = true;
    options.UseInitArray = true;
    options.EmulatedTLS = triple.hasDefaultEmulatedTLS();
    if (const auto *abi = dyn_cast_or_null<MDString>(module.getModuleFlag("target-abi")))
        options.MCOptions.ABIName = abi->getString().str();
    return options;
}

PipelineTuningOptions tuning_options(BridgeTuning tuning)
{
    PipelineTuningOptions options;
    options.LoopUnrolling = tuning.unroll_loops;
    options.LoopInterleaving = tuning.unroll_loops; /* clang ties the two together */
    options.LoopVectorization = tuning.vectorize_loops;
    options.SLPVectorization = tuning.vectorize_straight_code;
    return options;
}

/* A pass builder with analyses of its own, so that nothing cached outlives one run. */
struct Runner {
    PassInstrumentationCallbacks callbacks;
    OptNoneInstrumentation honour_optnone{false};
    PassBuilder builder;
    LoopAnalysisManager loops;
    FunctionAnalysisManager functions;
    CGSCCAnalysisManager call_graph;
    ModuleAnalysisManager modules;

    Runner(LLVMTargetMachineRef machine, const PipelineTuningOptions &tuning)
        : builder(reinterpret_cast<TargetMachine *>(machine), tuning, std::nullopt, &callbacks)
    {
        honour_optnone.registerCallbacks(callbacks);
        builder.registerModuleAnalyses(modules);
        builder.registerCGSCCAnalyses(call_graph);
        builder.registerFunctionAnalyses(functions);
        builder.registerLoopAnalyses(loops);
        builder.crossRegisterProxies(loops, functions, call_graph, modules);
    }

    template <typename Unit>
    bool run(Unit &unit, AnalysisManager<Unit> &analyses, const char *pipeline)
    {
        PassManager<Unit> passes;
        if (errorToBool(builder.parsePassPipeline(passes, pipeline)))
            return false;
        passes.run(unit, analyses);
        return true;
    }
};

} // namespace

LLVMTargetMachineRef bridge_target_create(LLVMModuleRef module, bool position_independent,
                                          char **message)
{
    register_targets();
    const char *named = LLVMGetTarget(module);
    const Triple triple(*named ? named : sys::getDefaultTargetTriple());
    const auto &key = key_of(triple);
    std::string problem;
    const Target *target = TargetRegistry::lookupTarget(key, problem);
    if (!target || !target->hasTargetMachine()) {
        *message = LLVMCreateMessage(target ? "the target has no code generator" : problem.c_str());
        return nullptr;
    }

    /* Functions name their own processor and features. */
    const Module &ir = *unwrap(module);
    SubtargetFeatures features;
    features.getDefaultSubtargetFeatures(triple);
    const TargetOptions options = target_options(ir, triple);
    /* Without the registers that its ABI names, RISC-V's object writer complains on stderr. */
    const StringRef abi = options.MCOptions.getABIName();
    if (triple.isRISCV() && (abi.ends_with("d") || abi.ends_with("f") || abi.ends_with("e")))
        features.AddFeature(abi.take_back());
    TargetMachine *machine = target->createTargetMachine(
        key, "", features.getString(), options, position_independent ? Reloc::PIC_ : Reloc::Static,
        ir.getCodeModel(), CodeGenOptLevel::Default);
    return reinterpret_cast<LLVMTargetMachineRef>(machine);
}

LLVMTargetMachineRef bridge_target_copy(LLVMTargetMachineRef machine)
{
    const auto *model = reinterpret_cast<TargetMachine *>(machine);
    TargetMachine *copy = model->getTarget().createTargetMachine(
        key_of(model->getTargetTriple()), model->getTargetCPU(), model->getTargetFeatureString(),
        model->Options, model->getRelocationModel(), model->getCodeModel(), model->getOptLevel());
    return reinterpret_cast<LLVMTargetMachineRef>(copy);
}

bool bridge_run_module_passes(LLVMModuleRef module, LLVMTargetMachineRef machine,
                              const char *pipeline, BridgeTuning tuning)
{
    Runner runner(machine, tuning_options(tuning));
    tailor::register_lean_passes(runner.builder);
    return runner.run(*unwrap(module), runner.modules, pipeline);
}

void bridge_run_pre_link_half(LLVMModuleRef module, LLVMTargetMachineRef machine, BridgeHalf half,
                              char level, BridgeTuning tuning)
{
    const OptimizationLevel chosen = level == '3'   ? OptimizationLevel::O3
                                     : level == 's' ? OptimizationLevel::Os
                                     : level == 'z' ? OptimizationLevel::Oz
                                                    : OptimizationLevel::O2;
    const ThinOrFullLTOPhase phase = ThinOrFullLTOPhase::FullLTOPreLink;
    PipelineTuningOptions options = tuning_options(tuning);
    options.LoopUnrolling &= half != BRIDGE_VECTORIZE;
    Runner runner(machine, options);
    /* The second half uses a profile only if its summary has been read. */
    runner.modules.getResult<ProfileSummaryAnalysis>(*unwrap(module));
    ModulePassManager passes = half == BRIDGE_SIMPLIFY
                                   ? runner.builder.buildModuleSimplificationPipeline(chosen, phase)
                                   : runner.builder.buildModuleOptimizationPipeline(chosen, phase);
    passes.run(*unwrap(module), runner.modules);
}

bool bridge_run_function_passes_silently(LLVMValueRef function, LLVMTargetMachineRef machine,
                                         const char *pipeline)
{
    struct Silence : DiagnosticHandler {
        bool handleDiagnostics(const DiagnosticInfo & /*info*/) override
        {
            return true;
        }
    };
    LLVMContext &context = unwrap(function)->getContext();
    std::unique_ptr<DiagnosticHandler> host = context.getDiagnosticHandler();
    context.setDiagnosticHandler(std::make_unique<Silence>());
    const bool ran = bridge_run_function_passes(function, machine, pipeline);
    /* As in pgo.cpp, the host's handler is taken to filter remarks. */
    context.setDiagnosticHandler(std::move(host), true);
    return ran;
}

bool bridge_run_function_passes(LLVMValueRef function, LLVMTargetMachineRef machine,
                                const char *pipeline)
{
    Runner runner(machine, PipelineTuningOptions());
    return runner.run(*unwrap<Function>(function), runner.functions, pipeline);
}
