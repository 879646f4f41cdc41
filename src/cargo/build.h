/* Runs cargo, once or around a training run. */
#ifndef TAILOR_CARGO_BUILD_H
#define TAILOR_CARGO_BUILD_H

#include "cargo/request.h"
#include "cli/command.h"

/* Prints its own errors, and a summary. */
Status cargo_build(Arena *arena, CargoRequest *request);

#endif
