/* Bridge: questions about IR, and edits of it, that LLVM-C lacks. */
#ifndef TAILOR_LLVM_IR_H
#define TAILOR_LLVM_IR_H

#include <llvm-c/Core.h>
#include <stdbool.h>
#include <stdint.h>

LLVM_C_EXTERN_C_BEGIN

/* Symbols */

bool bridge_is_dso_local(LLVMValueRef global);
/* Whether linking may replace the definition by one that behaves differently. */
bool bridge_is_interposable(LLVMValueRef global);
/* Whether LLVM knows the function, by name and type, as one of the standard library. */
bool bridge_is_library_function(LLVMValueRef function);
/* The same by name alone, for any global. */
bool bridge_has_library_name(LLVMValueRef global);
size_t bridge_comdat_size(LLVMComdatRef comdat);
bool bridge_is_thread_dependent(LLVMValueRef constant);
/* The global that a constant is the address of, or points into; else NULL. */
LLVMValueRef bridge_underlying_global(LLVMValueRef constant);
void bridge_drop_dead_constant_users(LLVMValueRef global);
bool bridge_is_position_independent(LLVMModuleRef module);
/* Whether any two symbols of the linked program lie within 32 bits of each other. */
bool bridge_has_small_code_model(LLVMModuleRef module);
/* The name is not terminated. */
const char *bridge_metadata_kind_name(LLVMContextRef context, unsigned kind, size_t *length);
/* The node of that kind, as a value, or NULL. */
LLVMValueRef bridge_function_metadata(LLVMValueRef function, unsigned kind);

/* Instructions */

/* Packs predicate, volatility, ordering, scope and the like. Alignment is included only where it
 * changes behaviour: in atomic and volatile accesses. */
uint64_t bridge_instruction_state(LLVMValueRef instruction);
/* `successor` counts from 1, since 0 is the default. */
LLVMValueRef bridge_switch_case_value(LLVMValueRef instruction, unsigned successor);
bool bridge_is_static_alloca(LLVMValueRef instruction, uint64_t *size_bytes);
bool bridge_block_address_is_taken(LLVMBasicBlockRef block);
bool bridge_is_callee(LLVMUseRef use);
/* Whether it is passed to a call that neither keeps nor returns it. */
bool bridge_is_uncaptured_argument(LLVMUseRef use);

/* base + index * stride + offset, where all but `base` have the pointer's index type. */
typedef struct {
    LLVMValueRef index; /* NULL, like `stride`, if the whole offset is constant */
    LLVMValueRef stride;
    LLVMValueRef offset;
} BridgeAddress;

/* Fails for vectors and for more than one variable index. */
bool bridge_decompose_address(LLVMValueRef gep, BridgeAddress *address);

/* Keeps the poison and fast-math flags that both have. Returns whether `kept` changed. */
bool bridge_intersect_flags(LLVMValueRef kept, LLVMValueRef other);
bool bridge_drop_flags(LLVMValueRef instruction);
void bridge_build_lifetime(LLVMBuilderRef builder, LLVMValueRef slot, bool starts);
/* Puts a new block on the invoke's normal edge and returns it. */
LLVMBasicBlockRef bridge_split_normal_edge(LLVMValueRef invoke);

/* Functions */

/* Appends a declaration with the type, attributes, section and alignment of `function`. */
LLVMValueRef bridge_function_like(LLVMValueRef function);
/* Appends a copy without debug information. */
LLVMValueRef bridge_function_copy(LLVMValueRef function);
/* Removes the blocks and the personality, and keeps linkage, attributes and metadata. */
void bridge_function_clear(LLVMValueRef function);
void bridge_function_move_after(LLVMValueRef function, LLVMValueRef place);
bool bridge_function_is_valid(LLVMValueRef function);

LLVM_C_EXTERN_C_END

#endif
