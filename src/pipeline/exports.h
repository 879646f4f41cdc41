/* Keeps the calls that the dynamic loader may bind elsewhere out of the optimizer's sight. */
#ifndef TAILOR_PIPELINE_EXPORTS_H
#define TAILOR_PIPELINE_EXPORTS_H

#include <llvm-c/Types.h>

/* For the start of a link, before anything is inlined across files. */
void exports_hide_callees(LLVMModuleRef module);
/* For its end, before code is generated. */
void exports_restore_callees(LLVMModuleRef module);

#endif
