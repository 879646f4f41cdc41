/* Recording, beyond the entry points that layout.h declares for instrumented code. */
#ifndef TAILOR_RUNTIME_RECORD_H
#define TAILOR_RUNTIME_RECORD_H

#include "layout.h"

/* Forgets all that the site has seen. Nothing may be recording meanwhile. */
void tailor_site_reset(SiteState *site, size_t operand_count);

#endif
