/* Profiles and plans, applied to a small program. Whatever they say, the IR must stay valid. */
#include "cli/diagnostics.h"
#include "cli/ir_input.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "pipeline/pipeline.h"
#include "profile/profile.h"
#include "specialize/saved_plan.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <string.h>

static void specialize(Arena *arena, const char *profile, const char *plan)
{
    LLVMContextRef context = LLVMContextCreate();
    Diagnostics diagnostics;
    diagnostics_attach(&diagnostics, context, false);
    StringList inputs = {0};
    VECTOR_PUSH(arena, &inputs, "program.o");
    Error error;
    LLVMModuleRef module = ir_input_read(&inputs, &diagnostics, &error);
    promise(module != NULL, error.message);

    Options options = options_default();
    options.profile_path = profile;
    options.plan_path = plan;
    options.output_name = "program";
    options.force = true;
    options.threads = 1;
    Report report = {0};
    promise(pipeline_run_pass(module, PASS_SPECIALIZE, &options, &report, &error) &&
                report_write(&report, "written.json", NULL, &error),
            error.message);
    promise(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL), "the program is valid IR");
    for (size_t i = 0; i < report.warnings.count; i++)
        promise(strncmp(report.warnings.items[i], "dropped ", strlen("dropped ")) != 0,
                report.warnings.items[i]);
    arena_release(&report.arena);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
}

bool target_specialize(Arena *arena)
{
    Profile profile = {0};
    Error error;
    bool ok = profile_read(&profile, INPUT_PATH, &error);
    /* Specializing takes a thousand times as long as reading, so only whole profiles go on. */
    ok = ok && !profile.damaged_records;
    arena_release(&profile.arena);
    if (ok)
        specialize(arena, INPUT_PATH, NULL);
    return ok;
}

bool target_plan(Arena *arena)
{
    SavedPlan plan;
    Error error;
    bool ok = promise_clear_refusal(saved_plan_read(&plan, arena, INPUT_PATH, &error), &error);
    if (ok)
        specialize(arena, "program.profile", INPUT_PATH);
    return ok;
}
