/* Reads bitcode and textual IR, and explains each way in which a file can be unusable. */
#ifndef TAILOR_CLI_IR_INPUT_H
#define TAILOR_CLI_IR_INPUT_H

#include "cli/diagnostics.h"
#include "support/file.h"
#include "llvm/linker.h"

/* Verifies one or more files and links them into a module in the context of `diagnostics`.
 * Returns NULL on failure, except that a file that crashes LLVM is reported and ends the process.
 */
LLVMModuleRef ir_input_read(const StringList *paths, const Diagnostics *diagnostics, Error *error);

/* The steps of that, for commands that take other kinds of file too. */

typedef struct {
    const Diagnostics *diagnostics;
    LLVMModuleRef module; /* NULL until one is linked in */
    BridgeLinker *linker;
} IrProgram;

/* For both, the path "-" is standard input. */
const char *ir_input_name(const char *path);
bool ir_input_load(Arena *arena, const char *path, FileContents *contents, Error *error);
LLVMModuleRef ir_input_parse(LLVMContextRef context, const char *name, FileContents contents,
                             Error *error);
/* Takes `module`, even on failure. */
bool ir_input_link(IrProgram *program, LLVMModuleRef module, const char *name, Error *error);
/* Returns the linked module if `ok`, and otherwise disposes of it. */
LLVMModuleRef ir_input_finish(IrProgram *program, bool ok);

#endif
