/* The paths of source files, as debug information records them. */
#ifndef TAILOR_LLVM_SOURCE_PATH_H
#define TAILOR_LLVM_SOURCE_PATH_H

#include "support/arena.h"

#include <llvm-c/Types.h>

/* The file of a subprogram or of a scope within one: absolute, or from the folder in which it was
 * compiled. NULL if it is unknown, or `scope` is NULL. */
const char *source_path_of_scope(Arena *arena, LLVMMetadataRef scope);

#endif
