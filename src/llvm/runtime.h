/* Telling the language's own runtime from other code outside the module. */
#ifndef TAILOR_LLVM_RUNTIME_H
#define TAILOR_LLVM_RUNTIME_H

#include "llvm/ir.h"
#include "llvm/walk.h"

/* Whether a declaration belongs to the C or C++ library, by its name. */
static inline bool is_runtime_function(LLVMValueRef function)
{
    static const char *const RESERVED[] = {"__cxa_", "_Unwind_", "_ZSt",
                                           "_ZNSt",  "_ZNKSt",   "_ZNSo"};
    for (size_t i = 0; i < COUNT_OF(RESERVED); i++)
        if (strncmp(name_of(function), RESERVED[i], strlen(RESERVED[i])) == 0)
            return true;
    return bridge_is_library_function(function);
}

#endif
