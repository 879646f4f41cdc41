/* `tailor specialize`: the specializer on IR files. */
#include "cli/command.h"
#include "cli/ir_command.h"
#include "cli/message.h"
#include "support/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_help(void)
{
    puts("Usage: tailor specialize IN... [--profile PATH] [--attach-only] -o OUT [OPTION...]\n"
         "\n"
         "Links the inputs, which are bitcode or textual IR (- is standard input), and gives hot\n"
         "code copies for the values that it usually sees.\n"
         "\n"
         "  --profile PATH                a profile, or a folder of them, from the same inputs;\n"
         "                                without it, the metadata in the inputs is used\n"
         "  --attach-only                 add the profile as metadata, and stop\n");
    ir_arguments_print_help();
    puts("\n"
         "Examples:\n"
         "  tailor specialize a.bc --profile profile -o fast.bc --report fast.json\n"
         "  tailor specialize a.bc --profile profile --attach-only -o annotated.ll");
}

/* Takes out --attach-only, and respells --profile as the setting `use`. */
static char **read_own_options(Arena *arena, char **words, bool *attach_only)
{
    VECTOR(char *) rest = {0};
    bool only_inputs = false;
    for (; *words; words++) {
        only_inputs |= strcmp(*words, "--") == 0;
        const char *tail = only_inputs ? NULL : word_after(*words, "--profile");
        if (!only_inputs && strcmp(*words, "--attach-only") == 0)
            *attach_only = true;
        else if (tail && (!*tail || *tail == '='))
            VECTOR_PUSH(arena, &rest, arena_format(arena, "--use%s", tail));
        else
            VECTOR_PUSH(arena, &rest, *words);
    }
    VECTOR_PUSH(arena, &rest, NULL);
    return rest.items;
}

static Status run(char **words)
{
    Report report = {0};
    Error error;
    IrArguments arguments = {.options = options_default()};
    bool attach_only = false;
    words = read_own_options(&report.arena, words, &attach_only);
    Status status = STATUS_DONE;
    if (!ir_arguments_parse(&arguments, &report.arena, words, &error))
        status = message_usage(&SPECIALIZE_COMMAND, "%s", error.message);
    else if (arguments.options.training_folder)
        status = message_usage(&SPECIALIZE_COMMAND, "to record a profile, run `tailor instrument`");
    else if (attach_only && !arguments.options.profile_path && !arguments.options.plan_path)
        status = message_usage(&SPECIALIZE_COMMAND, "--attach-only needs --profile");
    else if (!options_finish(&arguments.options, &report.arena, &error) ||
             !ir_command_run(&arguments, attach_only ? PASS_ATTACH : PASS_SPECIALIZE, &report,
                             &error))
        status = message_failure(&error);
    else if (!attach_only)
        fprintf(stderr, "tailor: applied %" PRIu32 " specialization%s\n", report.transformations,
                report.transformations == 1 ? "" : "s");
    arena_release(&report.arena);
    return status;
}

const Command SPECIALIZE_COMMAND = {
    .name = "specialize",
    .summary = "specialize bitcode or textual IR on the values in a profile",
    .print_help = print_help,
    .run = run,
};
