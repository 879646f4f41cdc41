/* Estimates a change from the logarithms of the pairs' ratios.
 *
 * Pairing cancels slow drift of the machine. What is left is symmetric but has long tails, since a
 * burst of other work hits either run. So the estimate is a trimmed mean, with the standard error
 * and Student's interval of Tukey and McLaughlin (1963), which use the winsorized variance.
 */
#include "tune/statistics.h"

#include "support/arena.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* At each end. It drops one of six pairs, and on normal noise widens the error by only 7%. */
static const double TRIMMED_SHARE = 0.2;
static const double INTERVAL_CONFIDENCE = 0.95;
/* Of each look. In tests/unit/statistics.c, the looks from 6 to 100 pairs then err in 2 to 4%
 * of the series. */
static const double LOOK_CONFIDENCE = 0.997;
/* Calling a change negligible costs little when it is wrong, for the change is still small. */
static const double NEGLIGIBLE_CONFIDENCE = 0.98;

typedef struct {
    double mean;
    double error;
    size_t freedom;
} LogRatio;

static int compare_doubles(const void *left, const void *right)
{
    return COMPARE(*(const double *)left, *(const double *)right);
}

static LogRatio estimate_log_ratio(const TimePair *pairs, size_t count)
{
    assert(count >= 2);
    Arena arena = {0};
    double *logs = ARENA_NEW(&arena, double, count);
    for (size_t i = 0; i < count; i++)
        logs[i] = log(pairs[i].variant_seconds / pairs[i].baseline_seconds);
    qsort(logs, count, sizeof *logs, compare_doubles);

    size_t trimmed = (size_t)(TRIMMED_SHARE * (double)count);
    size_t kept = count - 2 * trimmed;
    double kept_sum = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        kept_sum += logs[i];

    double lowest = logs[trimmed];
    double highest = logs[count - trimmed - 1];
    double winsorized_mean = (kept_sum + (double)trimmed * (lowest + highest)) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double deviation = fmin(fmax(logs[i], lowest), highest) - winsorized_mean;
        squares += deviation * deviation;
    }
    arena_release(&arena);
    return (LogRatio){
        .mean = kept_sum / (double)kept,
        .error = sqrt(squares / (double)(kept * (kept - 1))),
        .freedom = kept - 1,
    };
}

/* The chance that Student's t lies within sqrt(freedom) * tan(angle) of zero. For a whole number
 * of degrees of freedom, that is a finite series in the angle's cosine. */
static double student_within(double angle, size_t freedom)
{
    bool odd = freedom % 2 == 1;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd ? 1 : 0; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

/* Half the width of the interval that holds the true mean with this confidence. */
static double margin(LogRatio ratio, double confidence)
{
    double low = 0;
    double high = M_PI_2;
    while (high - low > 1e-7) {
        double middle = (low + high) / 2;
        if (student_within(middle, ratio.freedom) < confidence)
            low = middle;
        else
            high = middle;
    }
    return ratio.error * sqrt((double)ratio.freedom) * tan(high);
}

/* Whether the true mean is on the same side of `bound` as the estimate, with this confidence. */
static bool is_clear_of(LogRatio ratio, double bound, double confidence)
{
    double angle = atan2(fabs(ratio.mean - bound), ratio.error * sqrt((double)ratio.freedom));
    return student_within(angle, ratio.freedom) > confidence;
}

static double percent(double log_ratio)
{
    return 100 * expm1(log_ratio);
}

TimeChange statistics_change(const TimePair *pairs, size_t count)
{
    LogRatio ratio = estimate_log_ratio(pairs, count);
    double half_width = margin(ratio, INTERVAL_CONFIDENCE);
    return (TimeChange){
        .change_percent = percent(ratio.mean),
        .noise_percent = 100 * exp(ratio.mean) * ratio.error,
        .low_percent = percent(ratio.mean - half_width),
        .high_percent = percent(ratio.mean + half_width),
        .pairs = count,
    };
}

ChangeSign statistics_sign(const TimePair *pairs, size_t count, double negligible_percent)
{
    if (count < STATISTICS_FEWEST_PAIRS)
        return SIGN_UNCLEAR;
    LogRatio ratio = estimate_log_ratio(pairs, count);
    double bound = log1p(negligible_percent / 100);
    if (fabs(ratio.mean) < bound &&
        is_clear_of(ratio, copysign(bound, ratio.mean), NEGLIGIBLE_CONFIDENCE))
        return SIGN_NEGLIGIBLE;
    if (is_clear_of(ratio, 0, LOOK_CONFIDENCE))
        return ratio.mean < 0 ? SIGN_FASTER : SIGN_SLOWER;
    return SIGN_UNCLEAR;
}
