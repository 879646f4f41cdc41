/* Bridge: debug information and remarks. */
#ifndef TAILOR_LLVM_DEBUG_H
#define TAILOR_LLVM_DEBUG_H

#include <llvm-c/Core.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Gives `function` a subprogram of its own, named `name`, at the place of `model`'s. */
void bridge_subprogram_create(LLVMValueRef function, const char *name, LLVMMetadataRef model);
/* The name in the source, not terminated. */
const char *bridge_subprogram_name(LLVMMetadataRef subprogram, size_t *length);
/* The symbol of the function that a location was written in, or else its name; not terminated. */
const char *bridge_location_symbol(LLVMMetadataRef location, size_t *length);
/* The file of the compile unit that a local scope belongs to, or NULL. */
LLVMMetadataRef bridge_scope_unit_file(LLVMMetadataRef scope);
/* A scope within `subprogram` whose lines are those of `file`. */
LLVMMetadataRef bridge_scope_in_file(LLVMMetadataRef subprogram, LLVMMetadataRef file);

bool bridge_remarks_wanted(LLVMContextRef context, const char *pass);
/* Emits a remark at the line of a defined function. */
void bridge_remark(LLVMValueRef function, const char *pass, const char *name, bool applied,
                   const char *message);

LLVM_C_EXTERN_C_END

#endif
