/* Keeps apart the modules that would mean something else in one object. */
#ifndef TAILOR_THIN_BARRIERS_H
#define TAILOR_THIN_BARRIERS_H

#include "thin/summary.h"

/* What is known of a link beyond its modules. */
typedef struct {
    const char *output;
    StringList files;   /* that lld read, in that order, among other texts */
    bool is_executable; /* and neither a shared library nor an object */
    bool is_index_only; /* another link takes each module's object, among the native ones */
} LinkFacts;

/* Changes the summaries, where the other modules or the link demand it. */
void barriers_raise(SummaryList *modules, const LinkFacts *link);

#endif
