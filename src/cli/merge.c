/* `tailor merge`: the merger on IR files. */
#include "cli/command.h"
#include "cli/ir_command.h"
#include "cli/message.h"

#include <inttypes.h>
#include <stdio.h>

static void print_help(void)
{
    puts("Usage: tailor merge IN... -o OUT [OPTION...]\n"
         "\n"
         "Links the inputs, which are bitcode or textual IR (- is standard input), and gives\n"
         "similar functions one body wherever that saves bytes. The goal is size by default.\n");
    ir_arguments_print_help();
    puts("\n"
         "Examples:\n"
         "  clang -Oz -c -emit-llvm a.c b.c\n"
         "  tailor merge a.bc b.bc -o merged.bc --report merged.json\n"
         "  tailor merge a.bc -S -o - --max-group 2 --remarks");
}

static void print_summary(const Report *report)
{
    int64_t saved = report_bytes_saved(report);
    fprintf(stderr, "tailor: merged %" PRIu32 " of %" PRIu32 " functions, %s %jd bytes\n",
            report->functions_merged, report->functions, saved < 0 ? "adding" : "saving",
            imaxabs(saved));
    saved = report_rewrite_bytes_saved(report);
    if (report->rewrites.count)
        fprintf(stderr, "tailor: made %zu other change%s, %s %jd bytes\n", report->rewrites.count,
                message_plural(report->rewrites.count), saved < 0 ? "adding" : "saving",
                imaxabs(saved));
}

static Status run(char **words)
{
    Report report = {0};
    Error error;
    IrArguments arguments = {.options = options_default()};
    arguments.options.goal = GOAL_SIZE;
    Status status = STATUS_DONE;
    if (!ir_arguments_parse(&arguments, &report.arena, words, &error))
        status = message_usage(&MERGE_COMMAND, "%s", error.message);
    else if (!ir_command_run(&arguments, PASS_MERGE, &report, &error))
        status = message_failure(&error);
    else
        print_summary(&report);
    arena_release(&report.arena);
    return status;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .summary = "merge similar functions in bitcode or textual IR",
    .print_help = print_help,
    .run = run,
};
