#include "llvm/guest.h"

#include <llvm-c/Core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/GCStrategy.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/TargetParser/Host.h>

using namespace llvm;

BridgeHostHandler *bridge_host_handler_take(LLVMContextRef context)
{
    return reinterpret_cast<BridgeHostHandler *>(unwrap(context)->getDiagnosticHandler().release());
}

void bridge_host_handler_restore(LLVMContextRef context, BridgeHostHandler *handler)
{
    std::unique_ptr<DiagnosticHandler> host(reinterpret_cast<DiagnosticHandler *>(handler));
    /* LLVM cannot be asked whether it filtered remarks. It does not for a handler from LLVM-C. */
    const bool filters = host == nullptr || host->DiagHandlerCallback == nullptr;
    unwrap(context)->setDiagnosticHandler(std::move(host), filters);
}

bool bridge_module_is_loaded(LLVMModuleRef module)
{
    return none_of(*unwrap(module), [](const Function &each) { return each.isMaterializable(); });
}

char *bridge_unknown_processor(LLVMTargetMachineRef machine, LLVMValueRef function)
{
    const MCSubtargetInfo &target =
        *reinterpret_cast<TargetMachine *>(machine)->getMCSubtargetInfo();
    const Function &ir = *unwrap<Function>(function);
    for (const char *attribute : {"target-cpu", "tune-cpu"}) {
        const StringRef name = ir.getFnAttribute(attribute).getValueAsString();
        if (!name.empty() && !target.isCPUStringValid(name))
            return LLVMCreateMessage(name.str().c_str());
    }
    const ArrayRef<SubtargetFeatureKV> known = target.getAllProcessorFeatures();
    for (const StringRef flag :
         split(ir.getFnAttribute("target-features").getValueAsString(), ',')) {
        const StringRef name = SubtargetFeatures::StripFlag(flag.empty() ? "+" : flag);
        const auto *found = lower_bound(known, name);
        if (!flag.empty() && (found == known.end() || name != found->Key))
            return LLVMCreateMessage(flag.str().c_str());
    }
    return nullptr;
}

bool bridge_is_target_intrinsic(LLVMValueRef function)
{
    return unwrap<Function>(function)->isTargetIntrinsic();
}

bool bridge_intrinsic_suits_target(LLVMValueRef intrinsic)
{
    const char *named = LLVMGetTarget(LLVMGetGlobalParent(intrinsic));
    const Triple triple(*named ? named : sys::getDefaultTargetTriple());
    const StringRef prefix = unwrap(intrinsic)->getName().split('.').second.split('.').first;
    /* AMDGPU's two generations share some. */
    return prefix == Triple::getArchTypePrefix(triple.getArch()) ||
           (triple.isAMDGPU() && prefix == "r600");
}

bool bridge_collector_exists(const char *name)
{
    return any_of(GCRegistry::entries(),
                  [name](const auto &entry) { return entry.getName() == name; });
}
