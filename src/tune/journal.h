/* What a tuning or collecting command has done so far, so that the same command can continue. */
#ifndef TAILOR_TUNE_JOURNAL_H
#define TAILOR_TUNE_JOURNAL_H

#include "tune/variant.h"

typedef struct {
    uint64_t profile_hash;
    uint64_t fingerprint; /* of the baseline and its choices: the results hold while it does */
    StringList outputs;   /* all that the build makes */
    double spent_seconds;
    VariantList variants; /* timed, duplicate or rejected */
} Journal;

/* Reads all but the variants, which need the workspace. Returns the file's JSON for
 * journal_read_variants, or NULL if there is nothing to continue. */
json_t *journal_open(Arena *arena, const char *folder, Journal *journal);
void journal_read_variants(Arena *arena, const Workspace *workspace, const json_t *json,
                           Journal *journal);
bool journal_save(const Workspace *workspace, const Journal *journal, Error *error);
void journal_remove(const char *folder);

#endif
