#include "pipeline/stock_passes.h"

#include "support/handoff.h"
#include "support/words.h"

#include <llvm-c/Core.h>

/* globalopt finds the inline functions whose address is not taken, which lld must know to keep
 * them out of a shared library's exports. The last two passes are what any LTO object needs. */
static const char CLEAN_UP[] = "function(lower-expect,simplifycfg,sroa,early-cse),"
                               "always-inline,globalopt,globaldce,"
                               "canonicalize-aliases,name-anon-globals";

/* In a program of mixed levels the first that is present wins. Functions from -Os and -Oz files
 * carry attributes, which keep them small under any pipeline. lld's own pipeline follows. */
static const struct {
    const char *level;
    const char *pipeline;
} CATCH_UP[] = {
    {"O3", "lto-pre-link<O3>"},
    {"O2", "lto-pre-link<O2>"},
    {"Os", "lto-pre-link<Os>"},
    {"Oz", "lto-pre-link<Oz>"},
};

static bool is_position_independent(LLVMModuleRef module, const Options *options)
{
    static const char PIC_LEVEL[] = "PIC Level";
    if (options->relocation != RELOCATION_AUTO)
        return options->relocation == RELOCATION_PIC;
    return LLVMGetModuleFlag(module, PIC_LEVEL, sizeof PIC_LEVEL - 1) != NULL;
}

LLVMTargetMachineRef stock_passes_target(LLVMModuleRef module, const Options *options, Error *error)
{
    char *message;
    LLVMTargetMachineRef machine =
        bridge_target_create(module, is_position_independent(module, options), &message);
    if (!machine) {
        error_set(error, "cannot optimize for '%s': %s", LLVMGetTarget(module), message);
        LLVMDisposeMessage(message);
    }
    return machine;
}

static bool run(LLVMModuleRef module, const Options *options, const char *pipeline,
                BridgeTuning tuning, Error *error)
{
    LLVMTargetMachineRef machine = stock_passes_target(module, options, error);
    if (!machine)
        return false;
    bool parsed = bridge_run_module_passes(module, machine, pipeline, tuning);
    LLVMDisposeTargetMachine(machine);
    return parsed || error_set(error, "this LLVM does not know the passes '%s'", pipeline);
}

bool stock_passes_run(LLVMModuleRef module, const Options *options, const char *pipeline,
                      Error *error)
{
    return run(module, options, pipeline, (BridgeTuning){0}, error);
}

bool stock_passes_clean_up(LLVMModuleRef module, const Options *options, Error *error)
{
    return stock_passes_run(module, options, CLEAN_UP, error);
}

bool stock_passes_promote_calls(LLVMModuleRef module, const Options *options, Error *error)
{
    return stock_passes_run(module, options, "pgo-icall-prom", error);
}

static BridgeTuning tuning_of(StringList deferred)
{
    return (BridgeTuning){
        .unroll_loops = words_contain(deferred, DEFERRED_UNROLL),
        .vectorize_loops = words_contain(deferred, DEFERRED_VECTORIZE),
        .vectorize_straight_code = words_contain(deferred, DEFERRED_SLP_VECTORIZE),
    };
}

/* An index into CATCH_UP, or its size if nothing was deferred. */
static size_t level_of(StringList deferred)
{
    size_t i = 0;
    while (i < COUNT_OF(CATCH_UP) && !words_contain(deferred, CATCH_UP[i].level))
        i++;
    return i;
}

bool stock_passes_catch_up(LLVMModuleRef module, const Options *options, StringList deferred,
                           Error *error)
{
    size_t level = level_of(deferred);
    return level == COUNT_OF(CATCH_UP) ||
           run(module, options, CATCH_UP[level].pipeline, tuning_of(deferred), error);
}

bool stock_passes_catch_up_half(LLVMModuleRef module, const Options *options, StringList deferred,
                                BridgeHalf half, Error *error)
{
    size_t level = level_of(deferred);
    if (level == COUNT_OF(CATCH_UP))
        return true;
    LLVMTargetMachineRef machine = stock_passes_target(module, options, error);
    if (!machine)
        return false;
    bridge_run_pre_link_half(module, machine, half, CATCH_UP[level].level[1], tuning_of(deferred));
    LLVMDisposeTargetMachine(machine);
    return true;
}

static const BridgeTuning LINK_TUNING = {
    .unroll_loops = true, .vectorize_loops = true, .vectorize_straight_code = true};

bool stock_passes_link(LLVMModuleRef module, const Options *options, StringList deferred,
                       Error *error)
{
    const char *passes = words_contain(deferred, "O3") ? "lto<O3>" : "lto<O2>";
    return run(module, options, passes, LINK_TUNING, error);
}

bool stock_passes_link_part(LLVMModuleRef module, const Options *options, StringList deferred,
                            Error *error)
{
    const char *passes = words_contain(deferred, "O3") ? "thinlto<O3>" : "thinlto<O2>";
    return run(module, options, passes, LINK_TUNING, error);
}
