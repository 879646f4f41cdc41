/* Counts from a profile in the IR, which replace every method's guesses. */
#ifndef TAILOR_COST_MEASURED_H
#define TAILOR_COST_MEASURED_H

#include "cost/program.h"

/* Takes probabilities and frequencies from the routine's branch weights, if they are counts. */
void measured_read_branches(Arena *arena, Routine *routine);
/* Replaces the guessed calls of the routines that have an entry count. */
void measured_read_calls(Program *program);

/* LLVM's analyses cannot be told to ignore a profile, so its weights are taken off for a moment.
 * Returns each branch followed by its weights. */
ValueList measured_hide(Arena *arena, const Body *body);
void measured_restore(const Body *body, ValueList hidden);

#endif
