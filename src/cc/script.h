/* Finds the code that a linker script sets apart from the rest, as it does to run it from RAM. */
#ifndef TAILOR_CC_SCRIPT_H
#define TAILOR_CC_SCRIPT_H

#include "support/arena.h"

#include <stdbool.h>

typedef struct {
    const char *glob;             /* for an object's path, or ARCHIVE:MEMBER */
    bool takes_function_sections; /* and not just `.text` */
} ScriptFile;

typedef struct {
    VECTOR(ScriptFile) files; /* whose code goes apart */
    StringList sections;      /* globs that start with `.text.`, for the sections of any file */
} ScriptRules;

/* Scripts are looked for in the current folder and then in `folders`. What cannot be read or
 * understood gives no rules: judging a script is the linker's job. */
ScriptRules script_read(Arena *arena, StringList paths, StringList folders);
/* The first of `folders` that holds the file, joined with its name; or NULL. */
const char *script_find_file(Arena *arena, StringList folders, const char *name);

#endif
