/* Starting the hottest inner loops at a cache line. */
#ifndef TAILOR_PIPELINE_HOT_LOOPS_H
#define TAILOR_PIPELINE_HOT_LOOPS_H

#include <llvm-c/Types.h>

/* Requires block counts. Leaves alone code that is excluded or compiled for size, loops with a
 * code_align attribute, and targets on which this was not measured. */
void hot_loops_align(LLVMModuleRef module);

#endif
