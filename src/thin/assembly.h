/* What the assembly in a module's functions may mean for the modules beside it. */
#ifndef TAILOR_THIN_ASSEMBLY_H
#define TAILOR_THIN_ASSEMBLY_H

#include "thin/summary.h"

/* Sets has_assembly and assembly_words. */
void assembly_summarize(ModuleSummary *summary, LLVMModuleRef module);

#endif
