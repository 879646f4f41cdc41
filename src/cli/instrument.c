/* `tailor instrument`: the training form of IR files. */
#include "cli/command.h"
#include "cli/ir_command.h"
#include "cli/message.h"

#include <stdio.h>

static void print_help(void)
{
    puts("Usage: tailor instrument IN... -o OUT [OPTION...]\n"
         "\n"
         "Links the inputs, which are bitcode or textual IR (- is standard input), and adds code\n"
         "that records block counts and values. Link the result with tailor-cc, or with\n"
         "lib/tailor/libtailor-profile.a. Profiles hold values that the program saw: exclude\n"
         "code that handles secrets.\n");
    ir_arguments_print_help();
    puts("\n"
         "Examples:\n"
         "  clang -O2 -Xclang -disable-llvm-passes -c -emit-llvm a.c\n"
         "  tailor instrument a.bc -o training.bc --generate profile\n"
         "  tailor-cc -O2 training.bc -o training && ./training");
}

static Status run(char **words)
{
    Report report = {0};
    Error error;
    IrArguments arguments = {.options = options_default()};
    Status status = STATUS_DONE;
    if (!ir_arguments_parse(&arguments, &report.arena, words, &error))
        status = message_usage(&INSTRUMENT_COMMAND, "%s", error.message);
    else if (arguments.options.profile_path)
        status = message_usage(&INSTRUMENT_COMMAND, "to use a profile, run `tailor specialize`");
    else if (!ir_command_run(&arguments, PASS_INSTRUMENT, &report, &error))
        status = message_failure(&error);
    arena_release(&report.arena);
    return status;
}

const Command INSTRUMENT_COMMAND = {
    .name = "instrument",
    .summary = "make bitcode or textual IR record a profile",
    .print_help = print_help,
    .run = run,
};
