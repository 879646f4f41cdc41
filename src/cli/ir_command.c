#include "cli/ir_command.h"

#include "cli/ir_input.h"
#include "cli/ir_output.h"
#include "cli/message.h"
#include "support/file.h"

#include <llvm-c/Core.h>
#include <string.h>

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

static bool check_diagnostics(const Diagnostics *diagnostics, Error *error)
{
    const char *cause = diagnostics->first_error.message;
    return !diagnostics->failed ||
           error_set(error,
                     "LLVM reported an error (%.*s); find the function with --bisect and avoid it "
                     "with --exclude",
                     (int)strcspn(cause, "\n"), cause);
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

bool ir_command_run(const IrArguments *arguments, PipelinePass pass, Report *report, Error *error)
{
    if (!check_destinations(arguments, error))
        return false;
    LLVMContextRef context = LLVMContextCreate();
    Diagnostics diagnostics;
    diagnostics_attach(&diagnostics, context, arguments->remarks);
    LLVMModuleRef module = ir_input_read(&arguments->inputs, &diagnostics, error);
    Options options = arguments->options;
    options.flag_prefix = "--";
    bool ok = module && pipeline_run_pass(module, pass, &options, report, error) &&
              check_diagnostics(&diagnostics, error) &&
              write_results(module, report, arguments, error);
    LLVMContextDispose(context); /* and the module with it */
    for (size_t i = 0; ok && i < report->warnings.count; i++)
        message_warning(report->warnings.items[i]);
    return ok;
}
