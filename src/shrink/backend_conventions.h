/* Has a function that is called from many places save registers for its callers. */
#ifndef TAILOR_SHRINK_BACKEND_CONVENTIONS_H
#define TAILOR_SHRINK_BACKEND_CONVENTIONS_H

#include "shrink/shrinker.h"

void backend_choose_conventions(Shrinker *shrinker);

#endif
