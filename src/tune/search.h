/* Decides which combinations of specializations to try, and learns from their timings.
 *
 * A combination is a list of indices of choices, in ascending order, of which no two conflict. It
 * is the whole plan, not its difference from the baseline. Lists that are passed in are copied;
 * those that are returned live in the search's arena.
 *
 * The same calls give the same answers. To resume, create the search again and repeat the calls of
 * search_record, search_reject and search_skip: a combination need not have been proposed.
 */
#ifndef TAILOR_TUNE_SEARCH_H
#define TAILOR_TUNE_SEARCH_H

#include "support/map.h"

#include <stdbool.h>

typedef struct {
    double predicted_percent; /* change of the program's time: negative is faster */
    double work_percent;      /* the share of the program's work that it covers */
    IndexList conflicts;      /* valid indices; either of the two choices may name the other */
    bool in_baseline;
    const char *function; /* choices for one function tend to have like effects; may be NULL */
} SearchChoice;

typedef enum {
    SEARCH_GUIDED,     /* what the predictions and the timings so far make most promising */
    SEARCH_EXHAUSTIVE, /* every combination, the most promising first */
} SearchMode;

enum {
    /* An exhaustive search requires that search_count is no more than this. */
    SEARCH_MOST_EXHAUSTIVE = 1 << 16,
};

typedef struct Search Search;

/* Everything lives in `arena`, which must outlive the search. */
Search *search_create(Arena *arena, const SearchChoice *choices, size_t count, SearchMode mode);

/* The combinations other than the baseline, or SEARCH_MOST_EXHAUSTIVE + 1 if there are more. */
size_t search_count(const SearchChoice *choices, size_t count);

/* Gives a combination that is not the baseline and was never given or recorded before. Results of
 * earlier proposals may be outstanding. False when nothing promising is left, which a result that
 * is still outstanding can change. */
bool search_propose(Search *search, IndexList *combination);

/* The change against the baseline and its standard error. For a variant whose binary is the
 * baseline's, both are 0. A second record of one combination replaces the first. */
void search_record(Search *search, IndexList combination, double change_percent,
                   double noise_percent);
/* The variant misbehaved or did not link. The choices that may be to blame are avoided. */
void search_reject(Search *search, IndexList combination);
/* There will be no result, for a reason that says nothing about the choices: a lost job. */
void search_skip(Search *search, IndexList combination);
/* A combination whose trial is under way, from before a resumption. */
void search_expect(Search *search, IndexList combination);

typedef struct {
    IndexList combination;
    double expected_percent; /* of its binary, judged by all timings and not only its own */
} SearchFinalist;

/* Fills in up to `most` recorded variants that have a fair chance to beat the baseline, the best
 * first, and returns how many. Of two that are equal, the one with fewer choices is better. */
size_t search_finalists(Search *search, SearchFinalist *finalists, size_t most);

#endif
