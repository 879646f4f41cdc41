/* Does to a linked module what the real link would, so that the estimate is of what runs. */
#ifndef TAILOR_CLI_COST_LINK_H
#define TAILOR_CLI_COST_LINK_H

#include "cli/cost_profile.h"

/* Applies the profile, and optimizes if tailor-cc left that to the link. It neither specializes nor
 * merges, which would hide the user's functions. The symbols in `kept` survive. */
bool cost_link_finish(LLVMModuleRef module, const CostProfile *profile, StringList kept,
                      Error *error);

#endif
