/* The `--profile` of `tailor cost`: Tailor's own, or one of LLVM's. */
#ifndef TAILOR_CLI_COST_PROFILE_H
#define TAILOR_CLI_COST_PROFILE_H

#include "profile/profile.h"

#include <llvm-c/Types.h>

typedef enum {
    COUNTS_NONE,
    COUNTS_TAILOR,
    COUNTS_LLVM, /* from llvm-profdata */
} CountsKind;

typedef struct {
    CountsKind kind;
    const char *path;
    Profile profile; /* for COUNTS_TAILOR */
} CostProfile;

/* `path` may be NULL for none. Release `counts->profile.arena` even after a failure. */
bool cost_profile_open(CostProfile *counts, const char *path, Error *error);

/* LLVM profiles a file at a time and Tailor the linked program, so each of these acts on one kind.
 * The second also fails if the profile fits nothing, and warns if it fits only a part. */
bool cost_profile_apply_to_file(const CostProfile *counts, LLVMModuleRef module, const char *name,
                                Error *error);
bool cost_profile_apply_to_program(const CostProfile *counts, LLVMModuleRef module, Error *error);

#endif
