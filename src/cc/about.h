/* What the wrappers say of themselves. */
#ifndef TAILOR_CC_ABOUT_H
#define TAILOR_CC_ABOUT_H

#include "support/arena.h"

#include <stdbool.h>

/* Answers a command line that is only --version, --help or --tailor-help. Returns false, having
 * printed nothing, for any other, or if clang gives no answer. */
bool about_answer(Arena *arena, StringList words, bool cxx);

#endif
