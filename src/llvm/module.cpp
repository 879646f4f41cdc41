#include "llvm/module.h"

#include <llvm-c/Core.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

bool bridge_is_bitcode(const char *bytes, size_t size)
{
    const size_t magic_bytes = 4;
    const auto *start = reinterpret_cast<const unsigned char *>(bytes);
    return size >= magic_bytes && isBitcode(start, start + size);
}

char *bridge_bitcode_producer(const char *bytes, size_t size)
{
    Expected<std::string> producer =
        getBitcodeProducerString(MemoryBufferRef(StringRef(bytes, size), ""));
    if (producer)
        return LLVMCreateMessage(producer->c_str());
    consumeError(producer.takeError());
    return nullptr;
}

/* Upgrading debug information runs the verifier, prints its findings and aborts. */
static void disable_debug_info_upgrade()
{
    cl::Option *option = cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info");
    option->reset();
    option->addOccurrence(0, option->ArgStr, "true");
}

static BridgeRead failure(BridgeReadStatus status, const std::string &message)
{
    BridgeRead result = {};
    result.status = status;
    result.message = LLVMCreateMessage(message.c_str());
    return result;
}

static BridgeRead parse_and_verify(LLVMContext &context, MemoryBufferRef buffer)
{
    SMDiagnostic diagnostic;
    std::unique_ptr<Module> module = parseIR(buffer, diagnostic, context);
    if (!module) {
        BridgeRead result = failure(BRIDGE_READ_MALFORMED, diagnostic.getMessage().str());
        if (diagnostic.getLineNo() > 0) {
            result.line = static_cast<unsigned>(diagnostic.getLineNo());
            result.column = static_cast<unsigned>(diagnostic.getColumnNo() + 1);
        }
        return result;
    }
    std::string findings;
    raw_string_ostream stream(findings);
    if (verifyModule(*module, &stream))
        return failure(BRIDGE_READ_INVALID, findings);
    BridgeRead result = {};
    result.module = wrap(module.release());
    return result;
}

static void abandon_read(void *cause, const char *reason, bool /*crash_report*/)
{
    *static_cast<std::string *>(cause) = reason;
    CrashRecoveryContext::GetCurrent()->HandleExit(1);
}

static void abandon_allocation()
{
    report_bad_alloc_error("it asks for more memory than there is");
}

BridgeRead bridge_module_read(LLVMContextRef context, const char *name, const char *bytes,
                              size_t size)
{
    disable_debug_info_upgrade();
    std::string cause = "LLVM's reader crashed";
    const ScopedFatalErrorHandler fatal_errors(abandon_read, &cause);
    install_bad_alloc_error_handler(abandon_read, &cause);
    const std::new_handler new_handler = std::set_new_handler(abandon_allocation);
    CrashRecoveryContext::Enable();

    BridgeRead result = {};
    const MemoryBufferRef buffer(StringRef(bytes, size), name);
    const bool survived = CrashRecoveryContext().RunSafely(
        [&] { result = parse_and_verify(*unwrap(context), buffer); });

    CrashRecoveryContext::Disable();
    std::set_new_handler(new_handler);
    remove_bad_alloc_error_handler();
    return survived ? result : failure(BRIDGE_READ_CRASHED, cause);
}

static BridgeSeverity translate(DiagnosticSeverity severity)
{
    switch (severity) {
    case DS_Error:
        return BRIDGE_DIAGNOSTIC_ERROR;
    case DS_Warning:
        return BRIDGE_DIAGNOSTIC_WARNING;
    case DS_Remark:
        return BRIDGE_DIAGNOSTIC_REMARK;
    case DS_Note:
        break;
    }
    return BRIDGE_DIAGNOSTIC_NOTE;
}

namespace
{

class RoutingHandler final : public DiagnosticHandler
{
public:
    RoutingHandler(const char *prefix, BridgeDiagnosticHandler callback, void *callback_state)
        : remarks(prefix != nullptr), remark_prefix(prefix ? prefix : ""), handler(callback),
          state(callback_state)
    {
    }

    bool handleDiagnostics(const DiagnosticInfo &info) override
    {
        std::string text;
        std::string position;
        if (const auto *remark = dyn_cast<DiagnosticInfoOptimizationBase>(&info)) {
            text = remark->getMsg();
            if (remark->isLocationAvailable())
                position = remark->getLocationStr();
        } else {
            raw_string_ostream stream(text);
            DiagnosticPrinterRawOStream printer(stream);
            info.print(printer);
        }
        const BridgeDiagnostic diagnostic = {translate(info.getSeverity()), text.c_str(),
                                             position.empty() ? nullptr : position.c_str()};
        handler(&diagnostic, state);
        return true;
    }

    bool isPassedOptRemarkEnabled(StringRef pass) const override
    {
        return remarks && pass.starts_with(remark_prefix);
    }

    bool isMissedOptRemarkEnabled(StringRef pass) const override
    {
        return isPassedOptRemarkEnabled(pass);
    }

    bool isAnalysisRemarkEnabled(StringRef pass) const override
    {
        return isPassedOptRemarkEnabled(pass);
    }

    bool isAnyRemarkEnabled() const override
    {
        return remarks;
    }

private:
    bool remarks;
    std::string remark_prefix;
    BridgeDiagnosticHandler handler;
    void *state;
};

} // namespace

void bridge_diagnostics_route(LLVMContextRef context, const char *remark_prefix,
                              BridgeDiagnosticHandler handler, void *state)
{
    unwrap(context)->setDiagnosticHandler(
        std::make_unique<RoutingHandler>(remark_prefix, handler, state), /*RespectFilters=*/true);
}
