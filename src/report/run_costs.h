/* Where a run spends its time, for the report's map of the code. */
#ifndef TAILOR_REPORT_RUN_COSTS_H
#define TAILOR_REPORT_RUN_COSTS_H

#include "report/report.h"

#include <llvm-c/TargetMachine.h>

typedef struct {
    double cost; /* of a run, without callees */
    bool is_profiled;
} RunCost;

typedef struct RunCosts RunCosts;

/* Call before the module is shrunk. The result lives in `arena`, and is NULL after an error. */
RunCosts *run_costs_estimate(Arena *arena, LLVMModuleRef module, LLVMTargetMachineRef machine,
                             const Report *report, Error *error);
/* Call after it was shrunk. Returns a cost for each of `functions`, which are all that are left. */
RunCost *run_costs_carry(RunCosts *costs, const Report *report, const LLVMValueRef *functions,
                         size_t count);

#endif
