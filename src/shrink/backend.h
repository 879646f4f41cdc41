/* Choices for the code generator, each made only where it measures smaller. */
#ifndef TAILOR_SHRINK_BACKEND_H
#define TAILOR_SHRINK_BACKEND_H

#include "shrink/shrinker.h"

/* Nothing may change the module, or measure it, between this and code generation. */
void backend_choose(Shrinker *shrinker);

#endif
