/* The pass plugin for clang, lld and opt: takes its settings from the environment, runs one step
 * of the pipeline, and hands warnings and errors to the host. */
#include "llvm/plugin.h"

#include "pipeline/pipeline.h"

#include <string.h>

/* Ends a callback: shows what there is to show, and frees the report. */
static void conclude(LLVMModuleRef module, Report *report, bool ok, const Error *error)
{
    for (size_t i = 0; i < report->warnings.count; i++)
        bridge_diagnose_warning(module, report->warnings.items[i]);
    arena_release(&report->arena);
    if (!ok)
        bridge_diagnose_error(module, error->message);
}

bool plugin_start_compile(LLVMModuleRef module)
{
    Report report = {0};
    Handoff handoff;
    Error error;
    bool deferred = false;
    bool ok = handoff_import(&report.arena, &handoff, &error) &&
              pipeline_compile(module, &handoff, &deferred, &error);
    conclude(module, &report, ok, &error);
    return deferred;
}

void plugin_start_link(LLVMModuleRef module)
{
    Report report = {0};
    Handoff handoff;
    Error error;
    bool ok = handoff_import(&report.arena, &handoff, &error) &&
              pipeline_start_link(module, &handoff, &error);
    conclude(module, &report, ok, &error);
}

void plugin_finish_link(LLVMModuleRef module)
{
    Report report = {0};
    Handoff handoff;
    Error error;
    bool ok = handoff_import(&report.arena, &handoff, &error) &&
              pipeline_finish_link(module, &handoff, &report, &error) &&
              handoff_sign_receipt(&handoff, &error);
    conclude(module, &report, ok, &error);
}

static void add_parameters(Arena *arena, const char *parameters, StringList *settings)
{
    while (*parameters) {
        size_t length = strcspn(parameters, ";");
        if (length)
            VECTOR_PUSH(arena, settings, arena_string(arena, parameters, length));
        parameters += length + (parameters[length] == ';');
    }
}

void plugin_merge(LLVMModuleRef module, const char *parameters)
{
    Report report = {0};
    Handoff handoff = {0};
    Error error;
    bool ok = handoff_import_settings(&report.arena, &handoff.settings, &error);
    if (ok) {
        add_parameters(&report.arena, parameters, &handoff.settings);
        ok = pipeline_merge(module, &handoff, &report, &error);
    }
    conclude(module, &report, ok, &error);
}
