/* A comparison as text and as JSON. docs/cost.md describes the JSON; fields may be added to it,
 * never changed. */
#ifndef TAILOR_CLI_COST_DIFF_OUTPUT_H
#define TAILOR_CLI_COST_DIFF_OUTPUT_H

#include "cost/diff.h"

#include <stdio.h>

void cost_diff_print_text(FILE *stream, const CostDiff *diff, size_t top);
void cost_diff_print_json(FILE *stream, const CostDiff *diff);

#endif
