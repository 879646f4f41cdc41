/* Tries options of the host's code generator, and leaves those set that make the code smaller. */
#ifndef TAILOR_SHRINK_BACKEND_OPTIONS_H
#define TAILOR_SHRINK_BACKEND_OPTIONS_H

#include "shrink/shrinker.h"

void backend_choose_options(Shrinker *shrinker);
/* Takes back every option that it may have set. */
void backend_reset_options(const CodeGenerator *generator);

#endif
