#include "llvm/plugin.h"

#include "llvm/lean.hpp"

#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <functional>
#include <memory>
#include <mutex>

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

/* Tailor runs LLVM's passes itself, or leaves them to the link. */
struct Takeover {
    bool is_compiling = false;
    bool skips_passes = false;
};

void register_module_steps(PassBuilder &builder)
{
    auto takeover = std::make_shared<Takeover>();
    if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
        callbacks->registerShouldRunOptionalPassCallback(
            [takeover](StringRef, const Any &) { return !takeover->skips_passes; });
    builder.registerPipelineStartEPCallback(
        [takeover](ModulePassManager &passes, OptimizationLevel) {
            takeover->is_compiling = true;
            passes.addPass(CallbackPass([takeover](LLVMModuleRef module) {
                takeover->skips_passes = plugin_start_compile(module);
            }));
        });
    builder.registerOptimizerLastEPCallback(
        [takeover](ModulePassManager &passes, OptimizationLevel, auto... /*phase*/) {
            if (!takeover->is_compiling)
                return;
            passes.addPass(CallbackPass([takeover](LLVMModuleRef module) {
                if (!takeover->skips_passes)
                    plugin_finish_compile(module);
            }));
        });
    /* LLVM 19 does not tell the phase, but only ThinLTO's backend comes here without a start. */
    builder.registerPipelineEarlySimplificationEPCallback(
        [takeover](ModulePassManager &passes, OptimizationLevel, auto... /*phase*/) {
            if (takeover->is_compiling)
                return;
            passes.addPass(CallbackPass([takeover](LLVMModuleRef module) {
                plugin_link_part(module);
                takeover->skips_passes = true;
            }));
        });
}

void register_link_steps(PassBuilder &builder)
{
    const std::shared_ptr<PluginLink> link(plugin_link_create(), plugin_link_destroy);
    builder.registerFullLinkTimeOptimizationEarlyEPCallback([link](ModulePassManager &passes,
                                                                   OptimizationLevel) {
        passes.addPass(
            CallbackPass([link](LLVMModuleRef module) { plugin_start_link(link.get(), module); }));
    });
    builder.registerFullLinkTimeOptimizationLastEPCallback([link](ModulePassManager &passes,
                                                                  OptimizationLevel) {
        passes.addPass(
            CallbackPass([link](LLVMModuleRef module) { plugin_finish_link(link.get(), module); }));
    });
}

bool parse_pass(StringRef text, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>)
{
    for (unsigned pass = 0; plugin_pass_name(pass); pass++) {
        if (!text.consume_front(plugin_pass_name(pass)))
            continue;
        if (!text.empty() && !(text.consume_front("<") && text.consume_back(">")))
            return false;
        passes.addPass(CallbackPass([pass, parameters = text.str()](LLVMModuleRef module) {
            plugin_run_pass(module, pass, parameters.c_str());
        }));
        return true;
    }
    return false;
}

/* An option remembers where on the command line it stood, in 16 bits. Ours stood here. */
constexpr unsigned OWN_POSITION = UINT16_MAX;

bool is_ours(const cl::Option &option)
{
    return option.getNumOccurrences() > 0 && option.getPosition() == OWN_POSITION;
}

/* ThinLTO's threads all come here before they generate code, and after the full LTO module has. */
void restore_options()
{
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    for (const auto &entry : cl::getRegisteredOptions())
        if (is_ours(*entry.second))
            entry.second->reset();
}

void register_callbacks(PassBuilder &builder)
{
    restore_options();
    register_module_steps(builder);
    register_link_steps(builder);
    tailor::register_lean_passes(builder);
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

bool bridge_option_exists(const char *name)
{
    return cl::getRegisteredOptions().contains(name);
}

bool bridge_option_was_given(const char *name)
{
    const cl::Option *option = cl::getRegisteredOptions().lookup(name);
    return option != nullptr && option->getNumOccurrences() > 0 && !is_ours(*option);
}

void bridge_option_set(const char *name, const char *value)
{
    cl::Option *option = cl::getRegisteredOptions().lookup(name);
    option->reset();
    if (value != nullptr)
        option->addOccurrence(OWN_POSITION, name, value);
}

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "tailor", TAILOR_VERSION, register_callbacks};
}
