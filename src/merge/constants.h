/* Constants, globals and callees that differ between members, and how they reach the body. */
#ifndef TAILOR_MERGE_CONSTANTS_H
#define TAILOR_MERGE_CONSTANTS_H

#include "merge/plan.h"
#include "merge/target.h"

typedef enum {
    POLICY_ARGUMENTS, /* callers pass them all */
    POLICY_INSIDE,    /* the body derives them all from the identifier */
    POLICY_MIXED,     /* each whichever way looks smaller */
    POLICY_COUNT,
} Policy;

/* Finds or adds the column for these values, one for each member or NULL. Keeps the array. */
Choice constants_choose(Plan *plan, LLVMTypeRef type, LLVMValueRef *values);
/* A member that has become a value has to keep its symbol. */
void constants_pin_members(Plan *plan);
/* Decides each column's delivery and numbers the parameters. May be called again with another
 * policy. Returns a guess at the bytes that the columns add inside the body and its table. */
int64_t constants_deliver(Plan *plan, const Target *target, Policy policy);
/* "arguments", "inside" or "mixed"; NULL if no constants differ. */
const char *constants_describe(const Plan *plan);

#endif
