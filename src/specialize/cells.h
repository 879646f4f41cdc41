/* The accesses between which the optimizer may forward a value, once it has inlined enough. */
#ifndef TAILOR_SPECIALIZE_CELLS_H
#define TAILOR_SPECIALIZE_CELLS_H

#include "support/map.h"
#include "llvm/walk.h"

/* The loads, stores and constant globals that may concern the place at `pointer`. Leaves out those
 * that an earlier search with the same `seen` has found. False if they are too many to follow. */
bool cells_find(Arena *arena, Map *seen, LLVMValueRef pointer, ValueList *cells);

#endif
