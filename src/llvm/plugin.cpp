#include "llvm/plugin.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <functional>
#include <memory>

using namespace llvm;

namespace
{

class Message : public DiagnosticInfo
{
public:
    Message(DiagnosticSeverity severity, const char *message)
        : DiagnosticInfo(DK_FirstPluginKind, severity), text(message)
    {
    }

    void print(DiagnosticPrinter &printer) const override
    {
        printer << "tailor: " << text;
    }

private:
    const char *text;
};

struct CallbackPass : PassInfoMixin<CallbackPass> {
    std::function<void(LLVMModuleRef)> callback;

    explicit CallbackPass(std::function<void(LLVMModuleRef)> body) : callback(std::move(body))
    {
    }

    PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const
    {
        /* The callback deletes functions and loops without telling the host's analyses. */
        analyses.invalidate(module, PreservedAnalyses::none());
        callback(wrap(&module));
        return PreservedAnalyses::none();
    }

    static StringRef name()
    {
        return "tailor";
    }

    static bool isRequired()
    {
        return true;
    }
};

void register_compile_step(PassBuilder &builder)
{
    auto skipping = std::make_shared<bool>(false);
    if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
        callbacks->registerShouldRunOptionalPassCallback(
            [skipping](StringRef, const Any &) { return !*skipping; });
    builder.registerPipelineStartEPCallback(
        [skipping](ModulePassManager &passes, OptimizationLevel) {
            passes.addPass(CallbackPass(
                [skipping](LLVMModuleRef module) { *skipping = plugin_start_compile(module); }));
        });
}

bool parse_pass(StringRef text, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    if (!text.consume_front("tailor-merge"))
        return false;
    if (!text.empty() && !(text.consume_front("<") && text.consume_back(">")))
        return false;
    passes.addPass(CallbackPass([parameters = text.str()](LLVMModuleRef module) {
        plugin_merge(module, parameters.c_str());
    }));
    return true;
}

void register_callbacks(PassBuilder &builder)
{
    register_compile_step(builder);
    builder.registerFullLinkTimeOptimizationEarlyEPCallback(
        [](ModulePassManager &passes, OptimizationLevel) {
            passes.addPass(CallbackPass(plugin_start_link));
        });
    builder.registerFullLinkTimeOptimizationLastEPCallback(
        [](ModulePassManager &passes, OptimizationLevel) {
            passes.addPass(CallbackPass(plugin_finish_link));
        });
    builder.registerPipelineParsingCallback(parse_pass);
}

} // namespace

void bridge_diagnose_warning(LLVMModuleRef module, const char *message)
{
    unwrap(module)->getContext().diagnose(Message(DS_Warning, message));
}

void bridge_diagnose_error(LLVMModuleRef module, const char *message)
{
    unwrap(module)->getContext().diagnose(Message(DS_Error, message));
}

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "tailor", TAILOR_VERSION, register_callbacks};
}
