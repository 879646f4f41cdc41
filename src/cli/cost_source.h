/* Compiles the C and C++ inputs of `tailor cost`. */
#ifndef TAILOR_CLI_COST_SOURCE_H
#define TAILOR_CLI_COST_SOURCE_H

#include "support/file.h"

typedef struct {
    StringList flags;     /* the user's, which win over -O2 and line tables */
    bool as_tailor_cc;    /* leave optimization to the link, as a Tailor profile requires */
    const char *profdata; /* a profile of LLVM's, or NULL */
} SourceSettings;

bool cost_source_recognize(const char *path);
bool cost_source_compile(Arena *arena, const char *path, const SourceSettings *settings,
                         FileContents *bitcode, Error *error);

#endif
