/* Unless it is told of WebAssembly's exceptions, the code generator drops every handler and cleanup
 * without a word. Bitcode cannot tell it, so the link line must. */
#ifndef TAILOR_PIPELINE_WASM_EXCEPTIONS_H
#define TAILOR_PIPELINE_WASM_EXCEPTIONS_H

#include "pipeline/options.h"

#include <llvm-c/Core.h>

/* Fails if the module has handlers that would be lost. */
bool wasm_exceptions_check(LLVMModuleRef module, const CodeGenerator *generator, Error *error);

#endif
