/* Linker scripts place code by the name of its object, and a group's code is all in one. */
#ifndef TAILOR_THIN_SCRIPTS_H
#define TAILOR_THIN_SCRIPTS_H

#include "support/arena.h"

#include <stdint.h>

/* Every word that could stand for a file, from those of `files` that are text. */
StringList scripts_read_patterns(Arena *arena, StringList files);
/* Equal for two modules if the same patterns match their objects. */
uint64_t scripts_match(StringList patterns, const char *module_id, const char *output);

#endif
