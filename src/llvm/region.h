/* Bridge: copying a region, which is a set of blocks that is entered only through its first. */
#ifndef TAILOR_LLVM_REGION_H
#define TAILOR_LLVM_REGION_H

#include <llvm-c/Core.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct {
    const LLVMBasicBlockRef *blocks; /* the first has no phis */
    size_t block_count;
    /* Values from outside the region, and the constants that stand for them in the copy. */
    const LLVMValueRef *replaced;
    const LLVMValueRef *constants;
    size_t replaced_count;
} BridgeRegion;

/* Moves the instruction and all after it to a new block, which it returns. */
LLVMBasicBlockRef bridge_split_before(LLVMValueRef instruction);
/* Adds a copy of the region that runs instead of it when `condition` holds, and returns the branch
 * that chooses. The region must have one predecessor, which ends in an unconditional branch. */
LLVMValueRef bridge_region_version(const BridgeRegion *region, LLVMValueRef condition);
/* Appends a function that does the region's work, for measuring only: values that come in are
 * parameters, and those that go out are stored. Its blocks are in the same order every time. */
LLVMValueRef bridge_region_extract(const BridgeRegion *region);
/* Appends an internal copy, with debug information of its own. */
LLVMValueRef bridge_function_clone(LLVMValueRef function);
/* The instruction's value if it had these constant operands, or NULL. */
LLVMValueRef bridge_fold(LLVMValueRef instruction, const LLVMValueRef *operands);

LLVM_C_EXTERN_C_END

#endif
