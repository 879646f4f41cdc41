/* What paired runs of a baseline and a variant say about the variant's speed. */
#ifndef TAILOR_TUNE_STATISTICS_H
#define TAILOR_TUNE_STATISTICS_H

#include <stddef.h>

enum {
    /* With fewer, one disturbed run decides the result. */
    STATISTICS_FEWEST_PAIRS = 6,
};

/* Two runs, one right after the other. Which goes first should alternate. Both are positive. */
typedef struct {
    double baseline_seconds;
    double variant_seconds;
} TimePair;

/* A change of time against the baseline: negative is faster. */
typedef struct {
    double change_percent;
    double noise_percent; /* the standard error */
    double low_percent;   /* the 95% interval, for a number of pairs that was fixed beforehand */
    double high_percent;
    size_t pairs;
} TimeChange;

typedef enum {
    SIGN_UNCLEAR, /* more pairs may settle it */
    SIGN_FASTER,
    SIGN_SLOWER,
    SIGN_NEGLIGIBLE, /* clearly too small to matter, either way */
} ChangeSign;

/* Requires two pairs or more. */
TimeChange statistics_change(const TimePair *pairs, size_t count);

/* May be asked after every pair: over 100 pairs, it calls a variant that is no different faster or
 * slower less than one time in twenty. Unclear below STATISTICS_FEWEST_PAIRS. A change matters from
 * `negligible_percent` on; with 0, every change does. */
ChangeSign statistics_sign(const TimePair *pairs, size_t count, double negligible_percent);

#endif
