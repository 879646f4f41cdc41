/* Other spellings of a step. Only the step changes; its instruction stays as it is written. */
#ifndef TAILOR_MERGE_RESPELL_H
#define TAILOR_MERGE_RESPELL_H

#include "merge/body.h"

/* Fills in `spelling` and `predicate`, and for a comparison the shape and kin. */
void respell_classify(KeyTable *keys, Step *step);

/* For a step that is SPELLING_COMMUTATIVE or SPELLING_COMPARISON: exchanges its operands. */
void respell_commute(Arena *arena, KeyTable *keys, Step *step);
/* Makes a comparison give the opposite result. All of its users must then be flipped. */
void respell_invert(Arena *arena, KeyTable *keys, Step *step);
/* For a step that is SPELLING_CHOICE: exchanges its two successors or values. */
void respell_flip(Arena *arena, Step *step);

/* Makes a copy of the step's instruction do what the step says, but for operands and successors. */
void respell_copy(LLVMValueRef copy, const Step *step);

#endif
