/* Heat maps for Graphviz. */
#ifndef TAILOR_CLI_COST_GRAPH_H
#define TAILOR_CLI_COST_GRAPH_H

#include "cost/digest.h"

#include <stdio.h>

void cost_graph_print_cfg(FILE *stream, const FunctionCost *function);
/* Shows the `top` dearest functions, and the calls that mostly lead to them. */
void cost_graph_print_calls(FILE *stream, const Digest *digest, size_t top);

#endif
