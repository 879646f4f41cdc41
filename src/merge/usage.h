/* How a function's symbol is used, and so what may be done with it. */
#ifndef TAILOR_MERGE_USAGE_H
#define TAILOR_MERGE_USAGE_H

#include "llvm/walk.h"

typedef struct {
    uint32_t calls;   /* direct calls from other functions that may be redirected */
    bool must_stay;   /* the symbol or its address is needed even once those are */
    bool replaceable; /* every use may become one of an equivalent function */
    bool address_is_significant;
} Usage;

Usage usage_of(LLVMValueRef function);
/* The calls that Usage counts, in `arena`. */
ValueList usage_redirectable_calls(Arena *arena, LLVMValueRef function);
/* Whether a call to the symbol is sure to run this definition, or an equivalent one. */
bool usage_may_bypass(LLVMValueRef function);
/* Whether the definition is unused and may be deleted. */
bool usage_is_dead(LLVMValueRef function);

#endif
