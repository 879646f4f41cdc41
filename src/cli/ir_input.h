/* Reads bitcode and textual IR, and explains each way in which a file can be unusable. */
#ifndef TAILOR_CLI_IR_INPUT_H
#define TAILOR_CLI_IR_INPUT_H

#include "cli/diagnostics.h"
#include "support/arena.h"

/* Verifies one or more files and links them into a module in the context of `diagnostics`.
 * Returns NULL on failure, except that a file that crashes LLVM is reported and ends the process.
 */
LLVMModuleRef ir_input_read(const StringList *paths, const Diagnostics *diagnostics, Error *error);

#endif
