#include "pipeline/stage.h"

#include "llvm/checkpoint.h"
#include "llvm/ir.h"

enum {
    /* Each costs a run of the stage for every bit of the number of transformations. A fault that
     * strikes more often than this is in the step itself, which then goes as a whole. */
    MOST_SINGLE_DROPS = 3,
};

/* How a run ended. */
typedef struct {
    bool has_failed;
    Dropped dropped;     /* what was wrong, and the last transformation of the step */
    uint32_t count_from; /* the transformations that came before the step */
} Verdict;

struct Stage {
    LLVMModuleRef module;
    const Options *options;
    StageBody body;
    const void *input;
    Report *report;
    Report saved_report;
    BridgeCheckpoint *checkpoint;
    bool is_left_out[STEP_COUNT];
    VECTOR(Dropped) drops;

    /* For one run: */
    bool verifies_each_step;
    StageStep last_step;
    StageStep step;
    bool is_unverified;
    size_t next_drop;
    Verdict verdict;
};

static void fail(Stage *stage, const char *finding)
{
    Report *report = stage->report;
    stage->verdict.has_failed = true;
    stage->verdict.dropped = dropped_last(report, stage->step, finding);
}

void stage_fail(Stage *stage)
{
    if (stage->verdict.has_failed)
        return;
    char *finding = bridge_module_fault(stage->module);
    fail(stage, finding);
    LLVMDisposeMessage(finding);
}

bool stage_verify(Stage *stage)
{
    if (stage->is_unverified && !stage->verdict.has_failed) {
        char *finding = bridge_module_fault(stage->module);
        if (finding)
            fail(stage, finding);
        LLVMDisposeMessage(finding);
    }
    stage->is_unverified = false;
    return !stage->verdict.has_failed;
}

/* LLVM's analyses and passes may crash on what these get wrong. The other steps change only
 * attributes, or have verified a copy of each result. */
static bool is_too_risky_to_wait(const Stage *stage)
{
    return (stage->step == STEP_SPECIALIZE || stage->step == STEP_MERGE) &&
           stage->report->transformations > stage->verdict.count_from;
}

bool stage_goes_on(Stage *stage)
{
    if (stage->verifies_each_step || is_too_risky_to_wait(stage))
        stage_verify(stage);
    return !stage->verdict.has_failed && stage->step < stage->last_step;
}

bool stage_enter(Stage *stage, StageStep step)
{
    if (!stage_goes_on(stage) || step > stage->last_step || stage->is_left_out[step])
        return false;
    stage->step = step;
    stage->verdict.count_from = stage->report->transformations;
    stage->is_unverified = true;
    return true;
}

bool stage_admits(Stage *stage)
{
    for (; stage->next_drop < stage->drops.count; stage->next_drop++) {
        const Dropped *drop = &stage->drops.items[stage->next_drop];
        if (drop->step < stage->step)
            continue;
        if (drop->step > stage->step || drop->entry.index != stage->report->transformations + 1)
            break;
        stage->next_drop++;
        return false;
    }
    return true;
}

void stage_drop_draft(Stage *stage, LLVMValueRef draft, ValueList functions)
{
    char *finding = draft ? bridge_function_fault(draft) : NULL;
    dropped_record(stage->report, stage->options,
                   dropped_draft(stage->report, stage->step, finding, functions));
    LLVMDisposeMessage(finding);
}

static bool run(Stage *stage, StageStep last_step, uint32_t limit, Error *error)
{
    Options options = *stage->options;
    options.stage = stage;
    options.bisect = limit;
    stage->last_step = last_step;
    stage->step = STEP_NONE;
    stage->is_unverified = false;
    stage->next_drop = 0;
    stage->verdict = (Verdict){0};
    if (!stage->body(stage->module, &options, stage->input, stage->report, error))
        return false;
    stage_verify(stage);
    return true;
}

/* The report's lists only grow, so their old lengths bring back their old contents. */
static bool run_again(Stage *stage, StageStep last_step, uint32_t limit, Error *error)
{
    stage->saved_report.arena = stage->report->arena;
    *stage->report = stage->saved_report;
    bool is_read = bridge_checkpoint_restore(stage->checkpoint);
    char *finding = is_read ? bridge_module_fault(stage->module) : NULL;
    if (finding || !is_read)
        error_set(error,
                  "the IR is invalid before Tailor changes it (%s); check it with LLVM's opt",
                  finding ? finding : "it cannot be read back");
    bool is_valid = is_read && !finding;
    LLVMDisposeMessage(finding);
    return is_valid && run(stage, last_step, limit, error);
}

/* Finds the least limit under which the step fails. */
static bool narrow(Stage *stage, Verdict *verdict, Error *error)
{
    uint32_t low = verdict->count_from;
    uint32_t high = verdict->dropped.entry.index;
    while (low < high) {
        uint32_t limit = low + (high - low) / 2;
        if (!run_again(stage, verdict->dropped.step, limit, error))
            return false;
        if (stage->verdict.has_failed) {
            high = limit;
            verdict->dropped = stage->verdict.dropped;
        } else {
            low = limit + 1;
        }
    }
    return true;
}

static LLVMValueRef find_invalid_function(LLVMModuleRef module)
{
    FOR_EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && !bridge_function_is_valid(function))
            return function;
    return NULL;
}

static size_t drops_in(const Stage *stage, StageStep step)
{
    size_t count = 0;
    for (size_t i = 0; i < stage->drops.count; i++)
        count += stage->drops.items[i].step == step;
    return count;
}

/* Decides what the next run leaves out, after one that failed. */
static bool blame(Stage *stage, Error *error)
{
    Verdict verdict = stage->verdict;
    StageStep step = verdict.dropped.step;
    bool is_single = step_is_divisible(step) && drops_in(stage, step) < MOST_SINGLE_DROPS &&
                     verdict.dropped.entry.index > verdict.count_from;
    LLVMValueRef witness = is_single ? NULL : find_invalid_function(stage->module);
    Dropped whole = dropped_step(stage->report, step, verdict.dropped.entry.finding, witness);
    if (is_single && !narrow(stage, &verdict, error))
        return false;
    is_single &= verdict.dropped.step == step && verdict.dropped.entry.index > verdict.count_from;
    stage->is_left_out[step] = !is_single;
    VECTOR_PUSH(&stage->report->arena, &stage->drops, is_single ? verdict.dropped : whole);
    return true;
}

/* Ends, since each turn drops one of a few transformations or one of the steps. */
static bool recover(Stage *stage, Error *error)
{
    const char *first_finding = stage->verdict.dropped.entry.finding;
    stage->verifies_each_step = true;
    for (;;) {
        /* The run that counts gives its remarks, and any such run may be the last. */
        bridge_checkpoint_mute(stage->checkpoint, !stage->drops.count);
        if (!run_again(stage, STEP_COUNT, stage->options->bisect, error))
            return false;
        if (!stage->verdict.has_failed)
            break;
        bridge_checkpoint_mute(stage->checkpoint, true);
        if (!blame(stage, error))
            return false;
    }
    if (!stage->drops.count)
        VECTOR_PUSH(&stage->report->arena, &stage->drops,
                    dropped_step(stage->report, STEP_NONE, first_finding, NULL));
    for (size_t i = 0; i < stage->drops.count; i++)
        dropped_record(stage->report, stage->options, stage->drops.items[i]);
    return true;
}

bool stage_run(LLVMModuleRef module, const Options *options, StageBody body, const void *input,
               Report *report, Error *error)
{
    Stage stage = {.module = module,
                   .options = options,
                   .body = body,
                   .input = input,
                   .report = report,
                   .saved_report = *report,
                   .checkpoint = bridge_checkpoint_create(module)};
    bool ok = run(&stage, STEP_COUNT, options->bisect, error) &&
              (!stage.verdict.has_failed || recover(&stage, error));
    bridge_checkpoint_destroy(stage.checkpoint);
    return ok;
}
