/* The order of Tailor's work, from the compile step to the end of the link.
 *
 *     compile      mark exclusions, clean up locally, note what was left undone
 *     link, start  instrument, or attach a profile and specialize
 *                  run what the compile step left undone, on the whole program
 *                  (lld's own LTO pipeline)
 *     link, end    merge, and write the report
 *
 * Inlining and vectorizing file by file would destroy what Tailor looks for, hence the delay.
 */
#ifndef TAILOR_PIPELINE_PIPELINE_H
#define TAILOR_PIPELINE_PIPELINE_H

#include "pipeline/options.h"
#include "report/report.h"
#include "support/handoff.h"

#include <llvm-c/Types.h>

/* Sets `deferred` if the caller must now skip the rest of the compiler's optimization. */
bool pipeline_compile(LLVMModuleRef module, const Handoff *handoff, bool *deferred, Error *error);

/* Each works once in a link, even if the plugin was loaded twice. Both take the same report. */
bool pipeline_start_link(LLVMModuleRef module, const Handoff *handoff, Report *report,
                         Error *error);
bool pipeline_finish_link(LLVMModuleRef module, const Handoff *handoff,
                          const CodeGenerator *generator, Report *report, Error *error);

/* All of a link's work, LLVM's included, on a ThinLTO module or group. Writes no report. */
bool pipeline_link_part(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error);
/* Applies the settings of a link, from the weakest source to the strongest. */
bool pipeline_link_options(Options *options, Arena *arena, LLVMModuleRef module,
                           const Handoff *handoff, Error *error);

/* The steps that can be run apart. */
typedef enum {
    PASS_INSTRUMENT,
    PASS_ATTACH,
    PASS_SPECIALIZE, /* attaches first, if the options name a profile */
    PASS_MERGE,
} PipelinePass;

bool pipeline_run_pass(LLVMModuleRef module, PipelinePass pass, const Options *options,
                       Report *report, Error *error);
/* The same with the settings of `handoff` and the module, and size as the default goal. Writes the
 * report. */
bool pipeline_run_and_report(LLVMModuleRef module, PipelinePass pass, const Handoff *handoff,
                             Report *report, Error *error);

#endif
