/* Mutations that keep an input's syntax, so that the fuzzer gets past it. */
#ifndef TAILOR_FUZZ_MUTATE_H
#define TAILOR_FUZZ_MUTATE_H

#include "fuzz/target.h"

/* `input` must have a terminator. Returns it unchanged if it lacks the syntax. */
FileContents mutate(Arena *arena, Syntax syntax, FileContents input, unsigned seed);

#endif
