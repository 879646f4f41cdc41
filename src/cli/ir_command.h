/* What the commands on IR files share: read, run a pass, verify and write. */
#ifndef TAILOR_CLI_IR_COMMAND_H
#define TAILOR_CLI_IR_COMMAND_H

#include "cli/ir_arguments.h"
#include "pipeline/pipeline.h"

/* Shows the warnings. Any failure leaves an existing output as it was. */
bool ir_command_run(const IrArguments *arguments, PipelinePass pass, Report *report, Error *error);

#endif
