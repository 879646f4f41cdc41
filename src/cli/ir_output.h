/* Writes a module as bitcode or textual IR. The path "-" is standard output. */
#ifndef TAILOR_CLI_IR_OUTPUT_H
#define TAILOR_CLI_IR_OUTPUT_H

#include "support/error.h"

#include <llvm-c/Types.h>

/* Finds an unusable path before any work is done. */
bool ir_output_check(const char *path, bool textual, Error *error);
/* On failure an existing file stays as it was. */
bool ir_output_write(LLVMModuleRef module, const char *path, bool textual, Error *error);

#endif
