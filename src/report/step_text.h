/* One step of a body as a short line of text, such as `%4 = add %2, 16`. */
#ifndef TAILOR_REPORT_STEP_TEXT_H
#define TAILOR_REPORT_STEP_TEXT_H

#include "merge/body.h"
#include "support/map.h"

typedef struct {
    const Body *body;
    const uint32_t *values; /* the number to show for each local */
    const uint32_t *labels; /* the same for each step that is a label */
    Map locals;             /* value to local */
} StepNames;

/* Borrows the arrays. */
StepNames step_names_create(Arena *arena, const Body *body, const uint32_t *values,
                            const uint32_t *labels);
const char *step_text(Arena *arena, const StepNames *names, const Step *step);

#endif
