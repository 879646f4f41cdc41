/* How `tailor cost` puts names, figures and reasons into words. Results live in `arena`. */
#ifndef TAILOR_CLI_COST_WORDS_H
#define TAILOR_CLI_COST_WORDS_H

#include "cost/digest.h"

#define COST_WORDS_RELATIVE                                                                        \
    "Costs are relative: they rank code and builds, and are neither cycles nor seconds."

/* Demangled, printable and short enough for a table. */
const char *cost_words_name(Arena *arena, const char *symbol);
/* "file:line", as far as known; printable. */
const char *cost_words_place(Arena *arena, SourcePlace place);

/* Why a function or a loop costs what it does. Not yet printable. */
const char *cost_words_function_reason(Arena *arena, const Digest *digest,
                                       const DigestFunction *function);
const char *cost_words_loop_reason(Arena *arena, const DigestLoop *loop);

#endif
