/* What the levers share: the target, true sizes, a budget for measuring, and the report. */
#ifndef TAILOR_SHRINK_SHRINKER_H
#define TAILOR_SHRINK_SHRINKER_H

#include "merge/rules.h"
#include "merge/target.h"
#include "report/report.h"
#include "llvm/walk.h"

typedef struct {
    Arena arena;
    LLVMModuleRef module;
    const Options *options;
    Report *report;
    Target target;
    Rules rules;
} Shrinker;

/* The shrinker must stay where it is until it is destroyed. */
bool shrinker_create(Shrinker *shrinker, LLVMModuleRef module, const Options *options,
                     Report *report, Error *error);
void shrinker_destroy(Shrinker *shrinker);

/* Whether -ftailor-bisect allows no further transformation. */
bool shrinker_is_done(const Shrinker *shrinker);

/* A budget is the value of the sizer's `compiled_work` at which a lever stops. This one lies a
 * share of the module ahead, and lets a small module be searched in full. */
uint64_t shrinker_budget(const Shrinker *shrinker, uint32_t module_percent);
bool shrinker_is_tired(const Shrinker *shrinker, uint64_t budget);

/* Whether the function is too long to compile on trial, so that its code must stay as it is. */
bool shrinker_is_too_long(LLVMValueRef function);
/* Lists those in the report. */
void shrinker_skip_too_long(Shrinker *shrinker);

/* Gives a function that cannot be compiled alone this size, so that no choice favours it. */
#define UNMEASURABLE_BYTES ((uint64_t)1 << 40U)
/* One size for each function, in `arena`. */
TrueSize *shrinker_measure(Shrinker *shrinker, Arena *arena, ValueList functions);

/* Numbers a transformation, and adds it to the report and the remarks. `functions` are those whose
 * code it changes, and fill the two fields of that name. Call it before any of them is deleted. */
void shrinker_record(Shrinker *shrinker, ReportRewrite rewrite, ValueList functions);
/* The same for a function that was tried and left as it was. */
void shrinker_skip(Shrinker *shrinker, LLVMValueRef function, ReportSkip skip);
/* Warns that `draft`, which was built aside from `original`, is invalid. */
void shrinker_drop_draft(const Shrinker *shrinker, LLVMValueRef draft, LLVMValueRef original);

#endif
