/* The command line of the commands that run the user's build: options, then `-- BUILD...`. */
#ifndef TAILOR_CLI_BUILD_ARGUMENTS_H
#define TAILOR_CLI_BUILD_ARGUMENTS_H

#include "cli/build_steps.h"

/* One of a command's own options. Exactly one of the pointers is set, and receives the value. */
typedef struct {
    const char *name;
    bool *flag;
    const char **text;
    StringList *texts; /* of an option that may be repeated */
    size_t *count;     /* from 1 */
    double *seconds;   /* above 0 */
} BuildOption;

typedef VECTOR(BuildOption) BuildOptionList;

bool build_arguments_parse(BuildRequest *request, Arena *arena, char **words,
                           BuildOptionList options, Error *error);

#endif
