/* Guards, and the copies behind them. */
#ifndef TAILOR_SPECIALIZE_GUARD_H
#define TAILOR_SPECIALIZE_GUARD_H

#include "specialize/candidate.h"

/* The generic code is weighted as if half as many entries again had missed. With its true count it
 * would look cold, and be compiled for size. */
static const double GENERIC_SHARE = 0.5;

/* Makes each chosen candidate's values operands of an instruction in front of its region. Copying
 * one region can replace the values that another is guarded on, and operands follow that. */
LLVMValueRef *guard_hold_values(Arena *arena, const Candidate *candidate);
/* Puts one guarded copy of the region in front of it for each variant. */
void guard_apply(const Candidate *candidate, const LLVMValueRef *held);

#endif
