/* Finds the symbols that only one group needs, and makes them local to it. */
#ifndef TAILOR_THIN_PRIVACY_H
#define TAILOR_THIN_PRIVACY_H

#include "thin/summary.h"

/* By a name's hash: the host of the only group that mentions it, or else a value that is no host.
 */
Map privacy_find(Arena *arena, const Resolution *resolution, const SummaryList *modules,
                 const uint32_t *hosts);
void privacy_apply(const Map *owners, uint32_t host, LLVMModuleRef group);

#endif
