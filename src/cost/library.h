/* What a function without a body costs, in machine instructions. */
#ifndef TAILOR_COST_LIBRARY_H
#define TAILOR_COST_LIBRARY_H

#include "cost/cost.h"
#include "cost/values.h"

/* For a direct call to a declaration. Of the intrinsics, only those that copy or fill count. */
double library_price(const CostSettings *settings, Values *values, const Amount *parameters,
                     LLVMValueRef call);

#endif
