/* The steps that change a module, and what the user is told when one gives invalid IR. */
#ifndef TAILOR_PIPELINE_DROPPED_H
#define TAILOR_PIPELINE_DROPPED_H

#include "pipeline/options.h"
#include "report/report.h"
#include "llvm/walk.h"

/* In the order in which they run. */
typedef enum {
    STEP_NONE,
    STEP_INSTRUMENT,
    STEP_ATTACH,
    STEP_SPECIALIZE,
    STEP_PROMOTE,
    STEP_WRAPPERS,
    STEP_TWINS,
    STEP_HOLD_BACK,
    STEP_COLD,
    STEP_LOOP_ALIGNMENT,
    STEP_FRAME_POINTERS,
    STEP_MERGE,
    STEP_INLINE,
    STEP_REGIONS,
    STEP_BRANCHES,
    STEP_CONVENTIONS,
    STEP_FRAMES,
    STEP_GENERATOR,
    STEP_COUNT,
} StageStep;

/* Whether one of its transformations can be left out and the others kept. */
bool step_is_divisible(StageStep step);

typedef struct {
    StageStep step;
    ReportDropped entry;
} Dropped;

/* These three copy what they need into the report's arena. `finding` may be NULL. */

/* The transformation that the report numbered last. */
Dropped dropped_last(Report *report, StageStep step, const char *finding);
/* A trial for the next transformation. */
Dropped dropped_draft(Report *report, StageStep step, const char *finding, ValueList functions);
/* All of a step. `witness` is a function that it made invalid, or NULL. */
Dropped dropped_step(Report *report, StageStep step, const char *finding, LLVMValueRef witness);

/* Adds it to the report, with a warning. */
void dropped_record(Report *report, const Options *options, Dropped dropped);

#endif
