/* A digest of all that shapes Tailor's link and that cargo does not see. */
#ifndef TAILOR_CARGO_STAMP_H
#define TAILOR_CARGO_STAMP_H

#include "cargo/request.h"
#include "support/toolchain.h"

/* Covers the settings, what the files that they name hold, and the plugin. */
bool cargo_stamp(Arena *arena, const CargoRequest *request, const Toolchain *toolchain,
                 const char **stamp, Error *error);

#endif
