/* Finds the system's C library for wasm32-wasip1 where it still has the target's former name. */
#ifndef TAILOR_CC_WASI_LIBRARY_H
#define TAILOR_CC_WASI_LIBRARY_H

#include "cc/invocation.h"

/* Adds nothing if clang finds a library by itself, or the user has chosen one. */
void wasi_library_add_flags(Arena *arena, const Invocation *invocation, StringList *flags);

#endif
