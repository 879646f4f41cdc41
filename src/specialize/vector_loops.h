/* Keeps the vectorizer at work in specialized code. */
#ifndef TAILOR_SPECIALIZE_VECTOR_LOOPS_H
#define TAILOR_SPECIALIZE_VECTOR_LOOPS_H

#include "specialize/specializer.h"

/* Adds the headers of the function's loops that have a constant trip count already. */
void vector_loops_note_fixed(Arena *arena, LLVMValueRef function, Map *headers);
/* Marks the other loops that LLVM would now unroll into scalar code instead of vectorizing. */
void vector_loops_protect(const Specializer *specializer, LLVMValueRef function,
                          const Map *headers);

#endif
