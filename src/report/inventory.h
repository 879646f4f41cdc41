/* The size and the heat of each function, for the report. */
#ifndef TAILOR_REPORT_INVENTORY_H
#define TAILOR_REPORT_INVENTORY_H

#include "cost/size.h"
#include "report/report.h"

/* Requires a valid module, and leaves it as it was. Compiles nothing. */
bool inventory_take(Report *report, LLVMModuleRef module, Sizer *sizer, Error *error);

#endif
