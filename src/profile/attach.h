/* Matches a profile's records to a module's functions, and puts them into the IR. */
#ifndef TAILOR_PROFILE_ATTACH_H
#define TAILOR_PROFILE_ATTACH_H

#include "profile/profile.h"

#include <llvm-c/Types.h>

typedef struct {
    uint32_t matched_functions;
    uint32_t stale_functions; /* records of functions that have since changed or gone */
    uint32_t damaged_sites;   /* in a matching function, yet they do not fit its code */
} AttachSummary;

/* Adds block counts, call targets and value annotations. Requires the module to be prepared as it
 * was for training. Excluded functions get no annotations. */
AttachSummary attach_profile(LLVMModuleRef module, const Profile *profile);

#endif
