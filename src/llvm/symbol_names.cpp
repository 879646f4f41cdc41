#include "llvm/symbol_names.h"

#include "llvm/rust_names.h"

#include <llvm-c/Core.h>
#include <llvm/Demangle/Demangle.h>

#include <cstdlib>

char *bridge_symbol_signature(const char *symbol)
{
    if (char *name = rust_legacy_name(symbol))
        return name;
    return LLVMCreateMessage(llvm::demangle(symbol).c_str());
}

char *bridge_symbol_qualified_name(const char *symbol)
{
    llvm::ItaniumPartialDemangler demangler;
    if (demangler.partialDemangle(symbol) || !demangler.isFunction())
        return bridge_symbol_signature(symbol);
    char *name = demangler.getFunctionName(nullptr, nullptr);
    char *copy = LLVMCreateMessage(name);
    std::free(name);
    return copy;
}
