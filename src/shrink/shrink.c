#include "shrink/shrink.h"

#include "merge/merge.h"
#include "pipeline/stage.h"
#include "region/branches.h"
#include "region/regions.h"
#include "report/inventory.h"
#include "shrink/backend.h"
#include "shrink/inline.h"
#include "shrink/shrinker.h"
#include "shrink/stack.h"

bool shrink_module(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    Shrinker shrinker;
    if (!shrinker_create(&shrinker, module, options, report, error))
        return false;
    Stage *stage = options->stage;
    report->target = arena_format(&report->arena, "%s", LLVMGetTarget(module));
    Sizer *sizer = shrinker.target.size;
    Arena arena = {0};
    bool lists_code = options->report_path && !options->training_folder && stage_goes_on(stage);
    RunCosts *costs =
        lists_code ? run_costs_estimate(&arena, module, sizer->machine, report, error) : NULL;
    bool ok =
        (costs || !lists_code) && (!stage_enter(stage, STEP_MERGE) ||
                                   merge_module(module, options, &shrinker.target, report, error));
    if (ok) {
        shrinker_skip_too_long(&shrinker);
        if (stage_enter(stage, STEP_INLINE))
            inline_by_size(&shrinker);
        if (stage_enter(stage, STEP_REGIONS))
            regions_merge(&shrinker);
        if (stage_enter(stage, STEP_BRANCHES))
            branches_fuse(&shrinker);
        /* Last, since it may change how code is generated, and so void every remembered size. */
        backend_choose(&shrinker);
    }
    stack_forget(module);
    if (ok && costs && stage_verify(stage))
        inventory_take(report, module, sizer, costs);
    arena_release(&arena);
    shrinker_destroy(&shrinker);
    return ok;
}
