/* Frame pointers where they make a program smaller. */
#ifndef TAILOR_PIPELINE_FRAME_POINTERS_H
#define TAILOR_PIPELINE_FRAME_POINTERS_H

#include <llvm-c/Types.h>
#include <stdbool.h>

typedef enum {
    FRAME_POINTER_NONE,
    FRAME_POINTER_NON_LEAF,
    FRAME_POINTER_ALWAYS,
    FRAME_POINTER_OTHER, /* cannot be set */
} FramePointer;

FramePointer frame_pointer_of(LLVMValueRef function);
void frame_pointer_set(LLVMValueRef function, FramePointer choice);
/* Whether the function may have another use for the register. */
bool frame_pointer_may_conflict(LLVMValueRef function);

/* Run it after inlining and before merging, which measures the frames that it chooses. Returns
 * whether later steps may choose again, because no FRAME_POINTER_NON_LEAF is the user's. */
bool frame_pointers_add(LLVMModuleRef module);

#endif
