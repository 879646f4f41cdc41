/* How to run the user's build so that it uses Tailor's compilers, and how to force it to. */
#ifndef TAILOR_CLI_BUILD_RECIPE_H
#define TAILOR_CLI_BUILD_RECIPE_H

#include "support/toolchain.h"

typedef struct {
    const char *description; /* for progress messages */
    StringList build;
    /* Builds even what is up to date. Empty for a compiler, which always does. */
    StringList forced_build;
} BuildRecipe;

/* `words` is a command, or a single line for the shell. */
BuildRecipe build_recipe_create(Arena *arena, StringList words, const Toolchain *toolchain);
/* Sets CC, CXX and PATH. */
bool build_recipe_export_compilers(Arena *arena, const Toolchain *toolchain, Error *error);

#endif
