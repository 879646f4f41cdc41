/* Which functions, and which tables of functions, a run can get at. Link-time optimization deletes
 * the others, and an estimate should not depend on whether it has. */
#ifndef TAILOR_COST_LIVENESS_H
#define TAILOR_COST_LIVENESS_H

#include "cost/graph.h"
#include "llvm/walk.h"

typedef struct {
    Map index; /* the functions, and every constant that refers to one */
    bool *is_live;
} Liveness;

Liveness liveness_find(Arena *arena, LLVMModuleRef module, const ValueList *roots);
/* For a function, or anything that uses one. */
bool liveness_holds(const Liveness *liveness, LLVMValueRef value);

#endif
