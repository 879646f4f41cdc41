/* What an lld command line says about ThinLTO. */
#ifndef TAILOR_LD_ARGUMENTS_H
#define TAILOR_LD_ARGUMENTS_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    StringList for_survey; /* without all that caches, distributes or stops the link early */
    StringList for_link;   /* without lld's cache, the distributor and its compiler */
    StringList tuning;     /* those that may change how a module is optimized */
    const char *cache;     /* NULL if there is none, as for the others */
    const char *cache_policy;
    const char *distributor;
    const char *prefix_replacement; /* OLD;NEW */
    const char *output;
    bool writes_only_indexes;
    bool is_executable; /* and neither a shared library nor an object */
    bool uses_pipe;     /* which would not serve two runs of lld */
} LinkerArguments;

/* Response files must have been expanded. */
LinkerArguments linker_arguments_read(Arena *arena, StringList words);

#endif
