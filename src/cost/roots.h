/* Where a run begins. */
#ifndef TAILOR_COST_ROOTS_H
#define TAILOR_COST_ROOTS_H

#include "cost/program.h"

/* Sets the roots' calls, and for the default method finds what is live. Fails for an entry that
 * the module does not define. */
bool roots_find(Program *program, Error *error);
/* Once sites are known, makes roots of the routines that no root leads to. */
void roots_adopt_strays(Program *program);

#endif
