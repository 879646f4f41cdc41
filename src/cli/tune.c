/* `tailor tune`: its command line, its plan and its summary. */
#include "cli/message.h"
#include "cli/tune_confirm.h"
#include "cli/tune_search.h"
#include "cli/tune_slurm.h"
#include "support/file.h"
#include "support/json_text.h"
#include "support/text.h"
#include "tune/choices.h"
#include "tune/variant_plan.h"
#include "llvm/symbol_names.h"

#include <llvm-c/Core.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    bool is_complete;      /* the search ended before its time did */
    const Variant *winner; /* the best variant, significant or not; or NULL */
} Outcome;

static void print_help(void)
{
    puts("Usage: tailor tune --train CMD... --bench CMD --budget SECONDS -o PLAN -- BUILD...\n"
         "\n"
         "Builds as `tailor build` does, then times other combinations of specializations. Leaves\n"
         "the best build in place, and writes PLAN and its profile for -ftailor-plan=PLAN. After\n"
         "an interruption, the same command continues.\n"
         "\n"
         "Options:\n" SESSION_OPTIONS_HELP
         "  --budget SECONDS   for searching and confirming; the first builds do not count\n"
         "  --exhaustive       try every combination\n"
         "  --top N            vary only the N most promising choices\n"
         "  --slurm            run each trial as a Slurm job; --jobs N at a time (default 8)\n"
         "  --slurm-option ARG an option for sbatch, such as --partition=NAME; may be repeated\n"
         "  -o PLAN            the plan to write\n"
         "\n"
         "Examples:\n"
         "  tailor tune --train './app a.txt' --bench './app b.txt' --budget 300 \\\n"
         "      -o app.plan -- make CFLAGS=-O3\n"
         "  make CC=tailor-cc CFLAGS=-O3 LDFLAGS=-ftailor-plan=$PWD/app.plan");
}

static bool parse(TuneRequest *request, Arena *arena, char **words, Error *error)
{
    BuildOption options[] = {
        {"--budget", .seconds = &request->budget_seconds},
        {"--exhaustive", .flag = &request->is_exhaustive},
        {"--top", .count = &request->top},
        {"--slurm", .flag = &request->session.uses_slurm},
        {"--slurm-option", .texts = &request->session.slurm_options},
    };
    BuildOptionList list = {options, COUNT_OF(options), COUNT_OF(options)};
    if (!session_parse(&request->session, arena, words, list, error))
        return false;
    if (request->session.slurm_options.count && !request->session.uses_slurm)
        return error_set(error, "--slurm-option needs --slurm");
    return request->budget_seconds > 0 || error_set(error, "no budget given; add --budget SECONDS");
}

static json_t *rounded(double number)
{
    return json_real(round(number * 100) / 100);
}

/* For people: no link reads it. */
static json_t *describe_tuning(const Session *session)
{
    const SessionRequest *request = session->request;
    json_t *training = json_array();
    for (size_t i = 0; i < request->build.training.count; i++)
        json_array_append_new(training, json_text(request->build.training.items[i]));
    json_t *json =
        json_pack("{sososssIsf}", "train", training, "bench", json_text(request->bench.bench),
                  "metric", request->bench.by_wall_clock ? "wall" : "cpu", "variants_tried",
                  (json_int_t)session->journal.variants.count, "gain_percent", 0.0);
    if (session->kept) {
        const TimeChange *change = &session->kept->change;
        json_object_set_new(json, "gain_percent", rounded(-change->change_percent));
        json_object_set_new(
            json, "interval_percent",
            json_pack("[oo]", rounded(-change->high_percent), rounded(-change->low_percent)));
        json_object_set_new(json, "pairs", json_integer((json_int_t)change->pairs));
    }
    return json;
}

static IndexList kept_choices(const Session *session)
{
    return session->kept ? session->kept->choices
                         : variant_baseline(session->testbed.arena, &session->workspace).choices;
}

static bool write_plan(const Session *session, Error *error)
{
    json_t *tuning = describe_tuning(session);
    bool ok = variant_plan_publish(session->request->output, &session->workspace,
                                   kept_choices(session), tuning, error);
    json_decref(tuning);
    return ok;
}

static void print_differences(const Workspace *workspace, IndexList choices)
{
    for (uint32_t i = 0; i < workspace->choices.count; i++) {
        bool is_chosen = choices_contain(choices, i);
        if (is_chosen == (i < workspace->baseline_choices))
            continue;
        const Choice *choice = &workspace->choices.items[i];
        char *name = bridge_symbol_qualified_name(choice_text(choice, "function"));
        text_print_line(stdout, "  %s %s: %s, %.1f%% of the work",
                        is_chosen ? "added  " : "dropped", name, choice_text(choice, "kind"),
                        choice_number(choice, "work_percent"));
        LLVMDisposeMessage(name);
    }
}

static void print_search(const Session *session, const TuneRequest *request, const Outcome *outcome)
{
    size_t choices = session->workspace.choices.count;
    size_t tried = session->journal.variants.count;
    if (!choices) {
        puts("The program has nothing to specialize.");
    } else if (!tried && !outcome->is_complete) {
        printf("The budget of %g s is too short to try and confirm even one variant%s.\n",
               request->budget_seconds, session->slurm ? ", with the wait in Slurm's queue" : "");
    } else {
        const char *ending = !outcome->is_complete    ? "the budget allowed no more"
                             : request->is_exhaustive ? "no combination is left"
                                                      : "nothing promising is left";
        printf("Tried %zu variant%s of %zu choice%s in %.0f s; %s.\n", tried, message_plural(tried),
               choices, message_plural(choices), supervisor_clock() - session->started, ending);
    }
}

static void print_summary(Session *session, const TuneRequest *request, const Outcome *outcome)
{
    progress_clear(&session->progress);
    putchar('\n');
    print_search(session, request, outcome);
    if (outcome->winner) {
        const TimeChange *change = &outcome->winner->change;
        printf(
            "Gain of the best: %.1f%% of the baseline's %s time (95%% interval %.1f%% to %.1f%%, "
            "%zu fresh pairs)\n",
            -change->change_percent, request->session.bench.by_wall_clock ? "wall" : "CPU",
            -change->high_percent, -change->low_percent, change->pairs);
    }
    IndexList choices = kept_choices(session);
    if (session->kept)
        print_differences(&session->workspace, choices);
    else
        printf("Kept the baseline%s.\n", outcome->winner ? ": the gain is not significant" : "");
    const char *plan = request->session.output;
    text_print_line(stdout, "Wrote %s, with %zu specialization%s, and %s. That build is in place.",
                    plan, choices.count, message_plural(choices.count),
                    variant_plan_profile(&session->arena, plan));
    session_list_bugs(session);
}

static bool find_winner(Session *session, const TuneRequest *request, Outcome *outcome,
                        Error *error)
{
    if (!session->workspace.choices.count)
        return true;
    session->progress.end = session->started + request->budget_seconds;
    VariantList finalists;
    if (!tune_search(session, request, &finalists, &outcome->is_complete, error) ||
        !tune_confirm(session, request, finalists, &outcome->winner, error))
        return false;
    if (!outcome->winner || outcome->winner->change.high_percent >= 0)
        return true;
    if (session->slurm)
        return tune_slurm_keep(session, outcome->winner, error);
    session->kept = outcome->winner;
    return true;
}

static Status tune(const TuneRequest *request)
{
    Session session;
    Outcome outcome = {0};
    Error error;
    bool ok = session_open(&session, &request->session, FINAL_WITH_CHOICES, &error) &&
              find_winner(&session, request, &outcome, &error) && write_plan(&session, &error);
    if (ok) {
        /* Only an unfinished run is continued: the training inputs may change. */
        journal_remove(session.workspace.folder);
        print_summary(&session, request, &outcome);
    }
    return session_close(&session, ok ? NULL : &error);
}

static Status run(char **words)
{
    Arena arena = {0};
    TuneRequest request = {0};
    Error error;
    Status status;
    if (!parse(&request, &arena, words, &error))
        status = message_usage(&TUNE_COMMAND, "%s", error.message);
    else if (!file_check_writable(request.session.output, &error) ||
             !file_check_writable(variant_plan_profile(&arena, request.session.output), &error))
        status = message_failure(&error);
    else
        status = tune(&request);
    arena_release(&arena);
    return status;
}

const Command TUNE_COMMAND = {
    .name = "tune",
    .summary = "find the fastest specializations by timing them, and write a plan",
    .print_help = print_help,
    .run = run,
};
