/* The pass plugin for clang, lld and opt: takes its settings from the environment, runs one step
 * of the pipeline, and hands warnings and errors to the host. */
#include "llvm/plugin.h"

#include "pipeline/pipeline.h"
#include "pipeline/placed.h"
#include "pipeline/wasm_exceptions.h"
#include "support/text.h"
#include "thin/job.h"
#include "llvm/checkpoint.h"

#include <stdio.h>
#include <string.h>

struct PluginLink {
    Arena home; /* holds this struct */
    Report report;
    size_t warnings_shown;
};

static const char *const PASS_NAMES[] = {
    [PASS_INSTRUMENT] = "tailor-instrument",
    [PASS_ATTACH] = "tailor-attach",
    [PASS_SPECIALIZE] = "tailor-specialize",
    [PASS_MERGE] = "tailor-merge",
};

static const CodeGenerator GENERATOR = {bridge_option_exists, bridge_option_was_given,
                                        bridge_option_set};

/* Ends a callback: shows any error, and frees the report. */
static void conclude(LLVMModuleRef module, Report *report, const Error *failure)
{
    if (failure)
        bridge_diagnose_error(module, text_printable(&report->arena, failure->message));
    arena_release(&report->arena);
}

/* Not through lld, whose --fatal-warnings would let an aging profile or a dropped transformation
 * break the build. Returns how many have been shown. */
static size_t show_warnings(const Report *report, size_t first)
{
    for (size_t i = first; i < report->warnings.count; i++)
        text_print_line(stderr, "tailor: warning: %s", report->warnings.items[i]);
    return report->warnings.count;
}

bool plugin_start_compile(LLVMModuleRef module)
{
    Report report = {0};
    Handoff handoff;
    Error error;
    bool deferred = false;
    bool ok = handoff_import(&report.arena, &handoff, &error) &&
              (handoff.job ? thin_run_job(module, &handoff, &report, &error)
                           : pipeline_compile(module, &handoff, &deferred, &error));
    show_warnings(&report, 0);
    conclude(module, &report, ok ? NULL : &error);
    return deferred || handoff.job;
}

void plugin_link_part(LLVMModuleRef module)
{
    Report report = {0};
    Handoff handoff;
    Error error;
    bool ok = handoff_import(&report.arena, &handoff, &error) &&
              (handoff.survey ? thin_survey(module, &handoff, &error)
                              : thin_run_job(module, &handoff, &report, &error)) &&
              wasm_exceptions_check(module, &GENERATOR, &error);
    show_warnings(&report, 0);
    conclude(module, &report, ok ? NULL : &error);
}

void plugin_finish_compile(LLVMModuleRef module)
{
    placed_finish(module);
}

PluginLink *plugin_link_create(void)
{
    Arena arena = {0};
    PluginLink *link = ARENA_NEW(&arena, PluginLink, 1);
    link->home = arena;
    return link;
}

void plugin_link_destroy(PluginLink *link)
{
    Arena home = link->home;
    arena_release(&link->report.arena);
    arena_release(&home);
}

void plugin_start_link(PluginLink *link, LLVMModuleRef module)
{
    Report *report = &link->report;
    Handoff handoff;
    Error error;
    bool ok = handoff_import(&report->arena, &handoff, &error);
    /* A survey has no use for the code, and no time for it. */
    if (handoff.survey)
        bridge_module_empty(module);
    else
        ok = ok && pipeline_start_link(module, &handoff, report, &error);
    link->warnings_shown = show_warnings(&link->report, link->warnings_shown);
    if (!ok)
        bridge_diagnose_error(module, text_printable(&report->arena, error.message));
}

void plugin_finish_link(PluginLink *link, LLVMModuleRef module)
{
    Handoff handoff;
    Error error;
    bool ok = handoff_import(&link->report.arena, &handoff, &error) &&
              wasm_exceptions_check(module, &GENERATOR, &error) &&
              (handoff.survey ||
               pipeline_finish_link(module, &handoff, &GENERATOR, &link->report, &error)) &&
              handoff_sign_receipt(&handoff, RECEIPT_WHOLE, &error);
    link->warnings_shown = show_warnings(&link->report, link->warnings_shown);
    conclude(module, &link->report, ok ? NULL : &error);
    *link = (PluginLink){.home = link->home};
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

const char *plugin_pass_name(unsigned pass)
{
    return pass < COUNT_OF(PASS_NAMES) ? PASS_NAMES[pass] : NULL;
}

void plugin_run_pass(LLVMModuleRef module, unsigned pass, const char *parameters)
{
    Report report = {0};
    Handoff handoff = {0};
    Error error;
    bool ok = handoff_import_settings(&report.arena, &handoff.settings, &error);
    if (ok) {
        add_parameters(&report.arena, parameters, &handoff.settings);
        ok = pipeline_run_and_report(module, (PipelinePass)pass, &handoff, &report, &error);
    }
    for (size_t i = 0; i < report.warnings.count; i++)
        bridge_diagnose_warning(module, text_printable(&report.arena, report.warnings.items[i]));
    conclude(module, &report, ok ? NULL : &error);
}
