/* The places whose values are worth recording: those where a constant would fold something. */
#ifndef TAILOR_PROFILE_SITES_H
#define TAILOR_PROFILE_SITES_H

#include "profile/folding.h"
#include "profile/profile.h"
#include "llvm/walk.h"

enum {
    /* Outside a census, which takes every argument. */
    MAX_SITE_OPERANDS = 6,
};

typedef struct {
    LLVMValueRef value; /* may be poison, so freeze it before looking at it */
    ValueKind kind;
    Origin origin;
    uint32_t index;
} SiteOperand;

/* Its values are recorded just before `anchor`, or just after it for a SITE_LOAD. */
typedef struct {
    SiteKind kind;
    LLVMValueRef anchor;
    uint32_t ordinal; /* of the anchor */
    VECTOR(SiteOperand) operands;
} Site;

typedef VECTOR(Site) SiteList;

FoldingParameters sites_find_folding_parameters(Arena *arena, LLVMModuleRef module);
/* In instruction order; none in an excluded function, and none for calls to one. A census lists
 * every call with all of its scalar arguments, constants included, and nothing else. */
SiteList sites_find(Arena *arena, const FoldingParameters *folding, LLVMValueRef function,
                    bool census);
/* The function's instructions by ordinal. */
ValueList sites_number_instructions(Arena *arena, LLVMValueRef function);

#endif
