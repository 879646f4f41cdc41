/* The order of Tailor's work, from the compile step to the end of the link.
 *
 *     compile      mark exclusions, clean up locally, note what was left undone
 *     link, start  run what the compile step left undone, on the whole program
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

/* Each works once in a link, even if the plugin was loaded twice. */
bool pipeline_start_link(LLVMModuleRef module, const Handoff *handoff, Error *error);
bool pipeline_finish_link(LLVMModuleRef module, const Handoff *handoff, Report *report,
                          Error *error);

/* Only merges and reports, for size unless `handoff` says otherwise. */
bool pipeline_merge(LLVMModuleRef module, const Handoff *handoff, Report *report, Error *error);

#endif
