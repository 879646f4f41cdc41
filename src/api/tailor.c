/* The public library: runs one step on a caller's module, and keeps all that it has to say. */
#include "tailor/tailor.h"

#include "api/admit.h"
#include "cli/cost_json.h"
#include "pipeline/pipeline.h"
#include "report/report_json.h"
#include "support/words.h"
#include "llvm/guest.h"
#include "llvm/module.h"

#include <llvm-c/Core.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Report report;
    const char *error;
    char *json; /* for free */
    double cost;
} Outcome;

struct TailorSession {
    Arena home; /* holds this struct and the settings' strings */
    Options options;
    CostSettings cost_settings;
    Outcome outcome;
};

typedef struct {
    LLVMModuleRef module;
    LLVMTargetMachineRef machine;
    Options options;
    const CostSettings *cost_settings;
    Outcome *outcome;
    Error error;
} Job;

const char *tailor_version(void)
{
    return TAILOR_VERSION;
}

unsigned tailor_llvm_major(void)
{
    return TAILOR_LLVM_MAJOR;
}

TailorSession *tailor_create(void)
{
    Arena arena = {0};
    TailorSession *session = ARENA_NEW(&arena, TailorSession, 1);
    session->home = arena;
    session->options = options_default();
    session->options.goal = GOAL_SIZE;
    session->options.flag_prefix = "";
    session->cost_settings = cost_default_settings();
    return session;
}

static void clear(Outcome *outcome)
{
    arena_release(&outcome->report.arena);
    free(outcome->json);
    *outcome = (Outcome){0};
}

void tailor_destroy(TailorSession *session)
{
    if (!session)
        return;
    Arena home = session->home;
    clear(&session->outcome);
    arena_release(&home);
}

/* The first cause is the one to keep. */
static void fail(Outcome *outcome, const char *message)
{
    if (!outcome->error)
        outcome->error = arena_format(&outcome->report.arena, "%s", message);
}

static bool apply(TailorSession *session, const char *setting, Error *error)
{
    if (!setting)
        return error_set(error, "the setting is NULL");
    const char *method = word_after(setting, "method=");
    if (method)
        return cost_parse_method(&session->cost_settings, method, error);
    const char *entry = word_after(setting, "entry=");
    if (!entry)
        return options_apply(&session->options, &session->home, setting, error);
    VECTOR_PUSH(&session->home, &session->cost_settings.entries,
                arena_string(&session->home, entry, strlen(entry)));
    return true;
}

bool tailor_set(TailorSession *session, const char *setting)
{
    Options options = session->options;
    CostSettings cost_settings = session->cost_settings;
    Error error;
    bool ok = apply(session, setting, &error);
    clear(&session->outcome);
    if (!ok) {
        session->options = options;
        session->cost_settings = cost_settings;
        fail(&session->outcome, error.message);
    }
    return ok;
}

static void keep_diagnostic(const BridgeDiagnostic *diagnostic, void *state)
{
    Outcome *outcome = state;
    Arena *arena = &outcome->report.arena;
    const char *text = arena_string(arena, diagnostic->text, strcspn(diagnostic->text, "\n"));
    if (diagnostic->severity == BRIDGE_DIAGNOSTIC_ERROR)
        fail(outcome, arena_format(arena, "LLVM reported an error: %s", text));
    else if (diagnostic->severity == BRIDGE_DIAGNOSTIC_WARNING)
        VECTOR_PUSH(arena, &outcome->report.warnings, text);
}

static bool run(TailorSession *session, LLVMModuleRef module, bool (*step)(Job *))
{
    Outcome *outcome = &session->outcome;
    clear(outcome);
    if (!module) {
        fail(outcome, "the module is NULL");
        return false;
    }
    /* LLVM's default handler prints, and exits on an error. */
    LLVMContextRef context = LLVMGetModuleContext(module);
    BridgeHostHandler *host = bridge_host_handler_take(context);
    bridge_diagnostics_route(context, NULL, keep_diagnostic, outcome);
    /* The caller's locale may write numbers with a comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t callers = uselocale(plain);

    Job job = {.module = module,
               .options = session->options,
               .cost_settings = &session->cost_settings,
               .outcome = outcome};
    job.machine = admit_module(module, &job.options, &job.error);
    if (!job.machine || !step(&job))
        fail(outcome, job.error.message);
    if (job.machine)
        LLVMDisposeTargetMachine(job.machine);
    uselocale(callers);
    freelocale(plain);
    bridge_host_handler_restore(context, host);
    return !outcome->error;
}

/* Offsets that were folded under LLVM's default layout would be wrong under the target's. */
static void supply_data_layout(const Job *job)
{
    if (*LLVMGetDataLayoutStr(job->module))
        return;
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(job->machine);
    LLVMSetModuleDataLayout(job->module, layout);
    LLVMDisposeTargetData(layout);
}

static bool transform(Job *job, PipelinePass pass)
{
    Options *options = &job->options;
    Report *report = &job->outcome->report;
    if (!options_finish(options, &report->arena, &job->error) ||
        (pass != PASS_INSTRUMENT && !admit_code_generation(job->module, &job->error)))
        return false;
    supply_data_layout(job);
    if (!pipeline_run_pass(job->module, pass, options, report, &job->error))
        return false;
    json_t *json = report_to_json(report);
    job->outcome->json = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    json_decref(json);
    if (!job->outcome->json)
        return error_set(&job->error, "cannot make the report: out of memory");
    return !options->report_path || job->outcome->error ||
           report_write(report, options->report_path, options->output_name, &job->error);
}

static bool merge(Job *job)
{
    return transform(job, PASS_MERGE);
}

static bool instrument(Job *job)
{
    return transform(job, PASS_INSTRUMENT);
}

static bool specialize(Job *job)
{
    return transform(job, PASS_SPECIALIZE);
}

static bool estimate(Job *job)
{
    Outcome *outcome = job->outcome;
    Arena *arena = &outcome->report.arena;
    CostEstimate costs;
    if (!cost_estimate(arena, job->module, job->machine, job->cost_settings, &costs, &job->error))
        return false;
    outcome->cost = costs.total * costs.scale;

    size_t size;
    FILE *stream = open_memstream(&outcome->json, &size);
    if (stream) {
        Digest digest = digest_create(arena, &costs, job->cost_settings);
        cost_json_print(stream, &digest);
    }
    return (stream && fclose(stream) == 0) ||
           error_set(&job->error, "cannot make the report: out of memory");
}

bool tailor_merge(TailorSession *session, LLVMModuleRef module)
{
    return run(session, module, merge);
}

bool tailor_instrument(TailorSession *session, LLVMModuleRef module)
{
    return run(session, module, instrument);
}

bool tailor_specialize(TailorSession *session, LLVMModuleRef module)
{
    return run(session, module, specialize);
}

bool tailor_estimate(TailorSession *session, LLVMModuleRef module, double *cost)
{
    bool ok = run(session, module, estimate);
    if (ok && cost)
        *cost = session->outcome.cost;
    return ok;
}

const char *tailor_error(const TailorSession *session)
{
    return session->outcome.error;
}

const char *tailor_warning(const TailorSession *session, size_t index)
{
    const StringList *warnings = &session->outcome.report.warnings;
    return index < warnings->count ? warnings->items[index] : NULL;
}

const char *tailor_report(const TailorSession *session)
{
    return session->outcome.error ? NULL : session->outcome.json;
}
