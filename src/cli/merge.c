/* `tailor merge`: the merger on IR files. */
#include "merge/merge.h"

#include "cli/command.h"
#include "cli/ir_arguments.h"
#include "cli/ir_input.h"
#include "cli/ir_output.h"
#include "cli/message.h"
#include "pipeline/exclude.h"
#include "support/file.h"

#include <inttypes.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <string.h>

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

static bool check_destinations(const IrArguments *arguments, Error *error)
{
    const char *report = arguments->options.report_path;
    if (!ir_output_check(arguments->output, arguments->textual, error))
        return false;
    if (!report)
        return true;
    return file_names_folder(report) ? file_create_folder(report, error)
                                     : file_check_writable(report, error);
}

static bool verify_result(LLVMModuleRef module, const Diagnostics *diagnostics, Error *error)
{
    char *findings = NULL;
    bool ok = !LLVMVerifyModule(module, LLVMReturnStatusAction, &findings) && !diagnostics->failed;
    if (!ok) {
        const char *cause = diagnostics->failed ? diagnostics->first_error.message : findings;
        error_set(error,
                  "merging went wrong (%.*s); this is a bug in Tailor: find the merge with "
                  "--bisect and avoid it with --exclude",
                  (int)strcspn(cause, "\n"), cause);
    }
    LLVMDisposeMessage(findings);
    return ok;
}

/* The module goes last, so that any failure leaves an existing output as it was. */
static bool write_results(LLVMModuleRef module, const Report *report, const IrArguments *arguments,
                          Error *error)
{
    const Options *options = &arguments->options;
    const char *name = options->output_name;
    if (!name && strcmp(arguments->output, "-") != 0)
        name = arguments->output;
    if (options->report_path && !report_write(report, options->report_path, name, error))
        return false;
    return ir_output_write(module, arguments->output, arguments->textual, error);
}

static void print_summary(const Report *report)
{
    for (size_t i = 0; i < report->warnings.count; i++)
        message_warning(report->warnings.items[i]);
    int64_t saved = report_bytes_saved(report);
    fprintf(stderr, "tailor: merged %" PRIu32 " of %" PRIu32 " functions, %s %jd bytes\n",
            report->functions_merged, report->functions, saved < 0 ? "adding" : "saving",
            imaxabs(saved));
}

static bool transform(LLVMModuleRef module, const IrArguments *arguments,
                      const Diagnostics *diagnostics, Error *error)
{
    Report report = {0};
    exclude_mark(module, &arguments->options);
    bool ok = merge_module(module, &arguments->options, &report, error) &&
              verify_result(module, diagnostics, error) &&
              write_results(module, &report, arguments, error);
    if (ok)
        print_summary(&report);
    arena_release(&report.arena);
    return ok;
}

static bool merge_files(const IrArguments *arguments, Error *error)
{
    LLVMContextRef context = LLVMContextCreate();
    Diagnostics diagnostics;
    diagnostics_attach(&diagnostics, context, arguments->remarks);
    LLVMModuleRef module = ir_input_read(&arguments->inputs, &diagnostics, error);
    bool ok = module && transform(module, arguments, &diagnostics, error);
    LLVMContextDispose(context); /* and the module with it */
    return ok;
}

static Status run(char **words)
{
    Arena arena = {0};
    Error error;
    IrArguments arguments = {.options = options_default()};
    arguments.options.goal = GOAL_SIZE;
    Status status = STATUS_DONE;
    if (!ir_arguments_parse(&arguments, &arena, words, &error))
        status = message_usage(&MERGE_COMMAND, "%s", error.message);
    else if (!check_destinations(&arguments, &error) || !merge_files(&arguments, &error))
        status = message_failure(&error);
    arena_release(&arena);
    return status;
}

const Command MERGE_COMMAND = {
    .name = "merge",
    .summary = "merge similar functions in bitcode or textual IR",
    .print_help = print_help,
    .run = run,
};
