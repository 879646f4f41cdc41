#include "llvm/debug.h"

extern "C" {
#include "support/text.h"
}

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>

using namespace llvm;

void bridge_subprogram_create(LLVMValueRef function, const char *name, LLVMMetadataRef model)
{
    const auto *like = unwrap<DISubprogram>(model);
    LLVMContext &context = like->getContext();
    DISubroutineType *type =
        DISubroutineType::get(context, DINode::FlagZero, 0, MDTuple::get(context, {}));
    const DISubprogram::DISPFlags flags = DISubprogram::SPFlagDefinition |
                                          DISubprogram::SPFlagLocalToUnit |
                                          DISubprogram::SPFlagOptimized;
    unwrap<Function>(function)->setSubprogram(DISubprogram::getDistinct(
        context, like->getFile(), name, "", like->getFile(), like->getLine(), type,
        like->getScopeLine(), nullptr, 0, 0, DINode::FlagZero, flags, like->getUnit()));
}

const char *bridge_subprogram_name(LLVMMetadataRef subprogram, size_t *length)
{
    const StringRef name = unwrap<DISubprogram>(subprogram)->getName();
    *length = name.size();
    return name.data();
}

const char *bridge_location_symbol(LLVMMetadataRef location, size_t *length)
{
    const StringRef symbol = unwrap<DILocation>(location)->getSubprogramLinkageName();
    *length = symbol.size();
    return symbol.data();
}

LLVMMetadataRef bridge_scope_unit_file(LLVMMetadataRef scope)
{
    const DICompileUnit *unit = unwrap<DILocalScope>(scope)->getSubprogram()->getUnit();
    return unit != nullptr ? wrap(unit->getFile()) : nullptr;
}

LLVMMetadataRef bridge_scope_in_file(LLVMMetadataRef subprogram, LLVMMetadataRef file)
{
    auto *scope = unwrap<DISubprogram>(subprogram);
    if (file == nullptr || scope->getFile() == unwrap(file))
        return subprogram;
    return wrap(DILexicalBlockFile::get(scope->getContext(), scope, unwrap<DIFile>(file), 0));
}

bool bridge_remarks_wanted(LLVMContextRef context, const char *pass)
{
    return unwrap(context)->getLLVMRemarkStreamer() != nullptr ||
           unwrap(context)->getDiagHandlerPtr()->isAnyRemarkEnabled(pass);
}

void bridge_remark(LLVMValueRef function, const char *pass, const char *name, bool applied,
                   const char *message)
{
    const auto *place = unwrap<Function>(function);
    Arena arena = {};
    message = text_printable(&arena, message);
    if (applied)
        place->getContext().diagnose(OptimizationRemark(pass, name, place) << message);
    else
        place->getContext().diagnose(OptimizationRemarkMissed(pass, name, place) << message);
    arena_release(&arena);
}
