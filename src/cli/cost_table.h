/* An estimate for people: the dearest functions and loops. */
#ifndef TAILOR_CLI_COST_TABLE_H
#define TAILOR_CLI_COST_TABLE_H

#include "cost/digest.h"

#include <stdio.h>

void cost_table_print(FILE *stream, const Digest *digest, size_t top);

#endif
