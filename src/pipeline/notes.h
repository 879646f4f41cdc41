/* Lists of words that a module carries from one step to the next, as named metadata. Linking
 * modules joins their lists, in link order. */
#ifndef TAILOR_PIPELINE_NOTES_H
#define TAILOR_PIPELINE_NOTES_H

#include "support/arena.h"

#include <llvm-c/Types.h>

typedef enum {
    NOTES_DEFERRED, /* the optimization that the compile step left to the link */
    NOTES_SETTINGS, /* the compile step's -ftailor flags */
    NOTES_DONE,     /* the steps that this link has run */
    NOTES_PROFILED, /* that the module was instrumented, or given a profile */
                    /* In a ThinLTO job, and its result in the cache: */
    NOTES_INPUTS,   /* a hash of the profile, plan and model */
    NOTES_REPORT,
    NOTES_WARNINGS,
} NotesKind;

void notes_add(LLVMModuleRef module, NotesKind kind, const char *word);
StringList notes_read(Arena *arena, LLVMModuleRef module, NotesKind kind);
void notes_erase(LLVMModuleRef module, NotesKind kind);

#endif
