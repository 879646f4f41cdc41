#include "llvm/checkpoint.h"

#include <llvm-c/Core.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

struct BridgeCheckpoint {
    Module *module;
    SmallVector<char, 0> bitcode;
    std::unique_ptr<DiagnosticHandler> host; /* set while muted */
};

BridgeCheckpoint *bridge_checkpoint_create(LLVMModuleRef module)
{
    auto *checkpoint = new BridgeCheckpoint{unwrap(module), {}, nullptr};
    BitcodeWriter writer(checkpoint->bitcode);
    /* The order of uses sways LLVM's passes, and a second run should decide as the first did. */
    writer.writeModule(*checkpoint->module, /*ShouldPreserveUseListOrder=*/true);
    writer.writeStrtab();
    return checkpoint;
}

void bridge_checkpoint_destroy(BridgeCheckpoint *checkpoint)
{
    bridge_checkpoint_mute(checkpoint, false);
    delete checkpoint;
}

static Expected<std::unique_ptr<Module>> read_back(LLVMContext &context, StringRef bytes)
{
    /* A linker's context would hand out the debug types of the old contents, and their units. */
    const bool shares_types = context.isODRUniquingDebugTypes();
    context.disableDebugTypeODRUniquing();
    Expected<std::unique_ptr<Module>> saved = parseBitcodeFile(MemoryBufferRef(bytes, ""), context);
    if (shares_types)
        context.enableDebugTypeODRUniquing();
    return saved;
}

void bridge_module_empty(LLVMModuleRef subject)
{
    Module &module = *unwrap(subject);
    module.dropAllReferences();
    for (GlobalValue &global : make_early_inc_range(module.global_values())) {
        global.removeDeadConstantUsers();
        global.eraseFromParent();
    }
    for (NamedMDNode &list : make_early_inc_range(module.named_metadata()))
        if (&list != module.getModuleFlagsMetadata())
            list.eraseFromParent();
    module.setModuleInlineAsm("");
    module.getComdatSymbolTable().clear();
}

static void move_contents(Module &from, Module &to)
{
    for (GlobalObject &object : from.global_objects()) {
        if (const Comdat *old = object.getComdat()) {
            Comdat *comdat = to.getOrInsertComdat(old->getName());
            comdat->setSelectionKind(old->getSelectionKind());
            object.setComdat(comdat);
        }
    }
    to.getFunctionList().splice(to.end(), from.getFunctionList());
    for (GlobalVariable &variable : make_early_inc_range(from.globals())) {
        variable.removeFromParent();
        to.insertGlobalVariable(&variable);
    }
    for (GlobalAlias &alias : make_early_inc_range(from.aliases())) {
        alias.removeFromParent();
        to.insertAlias(&alias);
    }
    for (GlobalIFunc &ifunc : make_early_inc_range(from.ifuncs())) {
        ifunc.removeFromParent();
        to.insertIFunc(&ifunc);
    }
    for (NamedMDNode &list : from.named_metadata()) {
        NamedMDNode *copy = to.getOrInsertNamedMetadata(list.getName());
        for (MDNode *node : list.operands())
            copy->addOperand(node);
    }
    to.setModuleInlineAsm(from.getModuleInlineAsm());
}

bool bridge_module_replace(LLVMModuleRef module, const char *bytes, size_t size)
{
    Module &subject = *unwrap(module);
    Expected<std::unique_ptr<Module>> saved = read_back(subject.getContext(), {bytes, size});
    if (!saved) {
        consumeError(saved.takeError());
        return false;
    }
#if LLVM_VERSION_MAJOR < 21
    (*saved)->setIsNewDbgInfoFormat(subject.IsNewDbgInfoFormat);
#endif
    bridge_module_empty(module);
    if (NamedMDNode *flags = subject.getModuleFlagsMetadata())
        flags->eraseFromParent();
    move_contents(**saved, subject);
    return true;
}

bool bridge_checkpoint_restore(BridgeCheckpoint *checkpoint)
{
    return bridge_module_replace(wrap(checkpoint->module), checkpoint->bitcode.data(),
                                 checkpoint->bitcode.size());
}

void bridge_checkpoint_mute(BridgeCheckpoint *checkpoint, bool is_muted)
{
    struct Mute : DiagnosticHandler {
        bool handleDiagnostics(const DiagnosticInfo & /*info*/) override
        {
            return true;
        }
    };
    LLVMContext &context = checkpoint->module->getContext();
    if (is_muted && !checkpoint->host) {
        checkpoint->host = context.getDiagnosticHandler();
        context.setDiagnosticHandler(std::make_unique<Mute>());
    } else if (!is_muted && checkpoint->host) {
        context.setDiagnosticHandler(std::move(checkpoint->host), /*RespectFilters=*/true);
    }
}

static char *first_line(function_ref<bool(raw_ostream *)> is_broken)
{
    std::string findings;
    raw_string_ostream stream(findings);
    if (!is_broken(&stream))
        return nullptr;
    return LLVMCreateMessage(findings.substr(0, findings.find('\n')).c_str());
}

char *bridge_module_fault(LLVMModuleRef module)
{
    return first_line([&](raw_ostream *stream) { return verifyModule(*unwrap(module), stream); });
}

char *bridge_function_fault(LLVMValueRef function)
{
    return first_line(
        [&](raw_ostream *stream) { return verifyFunction(*unwrap<Function>(function), stream); });
}
