/* Reads back what `tailor cost --json` wrote. */
#ifndef TAILOR_CLI_COST_SAVED_H
#define TAILOR_CLI_COST_SAVED_H

#include "cost/digest.h"

/* By its name, or if it is a file that can be read twice, by its first character. */
bool cost_saved_recognize(const char *path);
bool cost_saved_read(Arena *arena, const char *path, Digest *digest, Error *error);

#endif
