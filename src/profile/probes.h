/* The code at a site that hands its values to the runtime. */
#ifndef TAILOR_PROFILE_PROBES_H
#define TAILOR_PROFILE_PROBES_H

#include "profile/sites.h"

#define PROBE_PREFIX "tailor.probe."

/* Puts a call to a probe at each site, and returns the global that holds the sites' states, in
 * their order. Adds no block and no branch, so LLVM counts the same edges as without it. */
LLVMValueRef probes_insert(LLVMModuleRef module, SiteList sites);
bool probes_include(LLVMValueRef function);
/* Gives the probes their bodies, which the always-inliner must then put in place. A function with
 * very many sites keeps its calls. */
void probes_define(LLVMModuleRef module, bool census);

#endif
