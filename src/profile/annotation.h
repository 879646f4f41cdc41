/* A site's values as IR metadata, which is all that the specializer knows of a profile. */
#ifndef TAILOR_PROFILE_ANNOTATION_H
#define TAILOR_PROFILE_ANNOTATION_H

#include "profile/profile.h"
#include "llvm/walk.h"

typedef struct {
    LLVMValueRef anchor;
    /* For each of the site's operands; NULL for one that can no longer be found. Metadata is a
     * hint like any profile: a value may be of another type, or not be available at the anchor. */
    LLVMValueRef *values;
    /* Kind, position, totals, operands and combinations. Symbols are the module's present names. */
    ProfileSite site;
} AnnotatedSite;

typedef VECTOR(AnnotatedSite) AnnotatedSiteList;

/* Attaches a site whose operands are `values`. The annotation survives the splitting of edges. */
void annotation_write(LLVMValueRef anchor, const LLVMValueRef *values, const ProfileSite *site);
/* In instruction order. Malformed metadata is passed over. */
AnnotatedSiteList annotation_read(Arena *arena, LLVMValueRef function);
/* Removes all annotations from a function. */
void annotation_erase(LLVMValueRef function);

/* Whether `anchor` is the sort of instruction that a site of this kind lies on. */
bool annotation_fits_anchor(SiteKind kind, LLVMValueRef anchor);
/* The call operand or parameter that `operand` names; NULL for any other, or if there is none. */
LLVMValueRef annotation_direct_value(LLVMValueRef anchor, const ProfileOperand *operand);

#endif
