#include "shrink/shrink.h"

#include "merge/merge.h"
#include "region/branches.h"
#include "region/regions.h"
#include "shrink/backend.h"
#include "shrink/inline.h"
#include "shrink/shrinker.h"
#include "shrink/stack.h"

bool shrink_module(LLVMModuleRef module, const Options *options, Report *report, Error *error)
{
    Shrinker shrinker;
    if (!shrinker_create(&shrinker, module, options, report, error))
        return false;
    bool ok = merge_module(module, options, &shrinker.target, report, error);
    if (ok) {
        inline_by_size(&shrinker);
        regions_merge(&shrinker);
        branches_fuse(&shrinker);
        /* Last, since it may change how code is generated, and so void every remembered size. */
        backend_choose(&shrinker);
    }
    stack_forget(module);
    shrinker_destroy(&shrinker);
    return ok;
}
