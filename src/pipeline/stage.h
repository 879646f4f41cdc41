/* Runs a series of steps so that none of them can leave invalid IR behind.
 *
 * The module is saved before the stage and verified after it. That is all that a healthy run pays.
 * After a failure the module is put back and the stage is run again: once to find the step, and
 * under ever closer bisect limits to find the transformation. The last run leaves that one out.
 */
#ifndef TAILOR_PIPELINE_STAGE_H
#define TAILOR_PIPELINE_STAGE_H

#include "pipeline/dropped.h"
#include "pipeline/options.h"

/* May run many times, and must keep nothing from an earlier run. `options` is its own copy, whose
 * `stage` is for the functions below. */
typedef bool (*StageBody)(LLVMModuleRef module, Options *options, const void *input, Report *report,
                          Error *error);

/* What it drops goes into the report, with a warning. Fails only if `body` does, or if the module
 * was invalid to begin with. */
bool stage_run(LLVMModuleRef module, const Options *options, StageBody body, const void *input,
               Report *report, Error *error);

/* Ends the current step, and says whether to run this one. Steps come in the order of `StageStep`.
 */
bool stage_enter(Stage *stage, StageStep step);
/* Ends the current step. False means that this run needs nothing more, or has damaged the module.
 */
bool stage_goes_on(Stage *stage);
/* Verifies the module now, rather than at the end. False if it is invalid. */
bool stage_verify(Stage *stage);
/* Ask just before a transformation that will take the next number. If not, leave it out for good.
 */
bool stage_admits(Stage *stage);
/* For a step that finds by itself that it has damaged the module. Voids this run. */
void stage_fail(Stage *stage);

/* Records a trial of the current step that was built aside and is invalid. `draft` is that
 * function, or NULL if it is gone; `functions` are those that it was made from. */
void stage_drop_draft(Stage *stage, LLVMValueRef draft, ValueList functions);

#endif
