/* The report's list of the program's functions, with their sizes and costs. */
#ifndef TAILOR_REPORT_INVENTORY_H
#define TAILOR_REPORT_INVENTORY_H

#include "cost/size.h"
#include "report/run_costs.h"

/* Requires the final, valid module, and `costs` from before it was shrunk. Compiles nothing. */
void inventory_take(Report *report, LLVMModuleRef module, Sizer *sizer, RunCosts *costs);

#endif
