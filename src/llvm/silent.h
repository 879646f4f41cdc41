/* Instructions that generate no code of their own: lifetime markers, hints and constant offsets. */
#ifndef TAILOR_LLVM_SILENT_H
#define TAILOR_LLVM_SILENT_H

#include "llvm/walk.h"

typedef enum {
    SILENT_NOT,
    SILENT_OFFSET, /* a constant one, which its users fold in */
    SILENT_SLOT,
    SILENT_START, /* of a slot's life */
    SILENT_END,
    SILENT_ASSUMPTION,
    SILENT_SCOPE, /* declares an alias scope */
    SILENT_DEBUG,
} Silence;

Silence silence_of(LLVMValueRef instruction);
/* What a lifetime marker is about. */
LLVMValueRef silent_marked_slot(LLVMValueRef marker);
/* Whether each marker of the function covers exactly one slot. Before LLVM 22 they need not. */
bool silent_markers_are_plain(LLVMValueRef function);
/* Lets the slot live throughout its function. */
void silent_drop_markers(LLVMValueRef slot);
/* Drops the ends after which no life begins. They free nothing, and make equal code differ. */
void silent_drop_last_ends(LLVMValueRef function);
/* For a function whose markers or phis have changed. The code generator begins the life of a slot
 * that has one start and one end only where its address is named, and so misses a life in which the
 * address comes from a phi. It trusts the markers of a slot that starts twice. */
void silent_pin_starts(LLVMValueRef function);
void silent_drop_assumptions(LLVMValueRef function);

#endif
