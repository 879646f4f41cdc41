/* Frame pointers where they make a program smaller. */
#ifndef TAILOR_PIPELINE_FRAME_POINTERS_H
#define TAILOR_PIPELINE_FRAME_POINTERS_H

#include <llvm-c/Types.h>

/* Run it after inlining and before merging, which measures the frames that it chooses. */
void frame_pointers_add(LLVMModuleRef module);

#endif
