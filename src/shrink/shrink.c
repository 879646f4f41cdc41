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
    bool ok = !stage_enter(stage, STEP_MERGE) ||
              merge_module(module, options, &shrinker.target, report, error);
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
    /* After every decision, so that asking for a report changes none. */
    if (ok && options->report_path && stage_verify(stage))
        ok = inventory_take(report, module, shrinker.target.size, error);
    shrinker_destroy(&shrinker);
    return ok;
}
