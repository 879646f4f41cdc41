/* LLVM's own diagnostics: warnings and remarks are printed, and the first error is kept. */
#ifndef TAILOR_CLI_DIAGNOSTICS_H
#define TAILOR_CLI_DIAGNOSTICS_H

#include "support/error.h"

#include <llvm-c/Types.h>

typedef struct {
    LLVMContextRef context;
    bool failed;
    Error first_error;
} Diagnostics;

/* `diagnostics` must outlive `context`. */
void diagnostics_attach(Diagnostics *diagnostics, LLVMContextRef context, bool remarks);

#endif
