/* `tailor model`: finds the part that does the work. */
#include "cli/command.h"
#include "cli/message.h"
#include "support/file.h"
#include "support/toolchain.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_help(void)
{
    puts("Usage: tailor model collect OPTION... -- BUILD...  (see `tailor model collect --help`)\n"
         "       tailor model train DATA... -o MODEL [--without PROGRAM]\n"
         "       tailor model evaluate DATA... [--json]\n"
         "\n"
         "DATA is a file of timings from `tailor model collect`, or a folder of them. `train` "
         "grows\n"
         "boosted trees for -ftailor-model=MODEL. `evaluate` scores them, and simpler methods, on\n"
         "variants and on programs that were left out of training.\n"
         "\n"
         "Options:\n"
         "  -o MODEL            the model to write\n"
         "  --without PROGRAM   leave out this program's timings\n"
         "  --json              print JSON instead of text\n"
         "\n"
         "Examples:\n"
         "  tailor model evaluate model/data\n"
         "  tailor model train model/data app-timings.json -o app.model");
}

/* Returns only on failure. */
static void run_trainer(Arena *arena, char **words, Error *error)
{
    Toolchain toolchain;
    if (!toolchain_locate(&toolchain, arena, error))
        return;
    VECTOR(char *) command = {0};
    VECTOR_PUSH(arena, &command,
                arena_format(arena, "%s/tailor-model", file_folder(arena, toolchain.plugin)));
    for (; *words; words++)
        VECTOR_PUSH(arena, &command, *words);
    VECTOR_PUSH(arena, &command, NULL);
    execv(command.items[0], command.items);
    error_set(error, "cannot run %s: %s; build Tailor again", command.items[0], strerror(errno));
}

static Status run(char **words)
{
    if (!*words)
        return message_usage(&MODEL_COMMAND, "say what to do: collect, train or evaluate");
    if (strcmp(*words, "train") != 0 && strcmp(*words, "evaluate") != 0)
        return message_usage(&MODEL_COMMAND, "'%s' is not collect, train or evaluate", *words);
    Arena arena = {0};
    Error error;
    run_trainer(&arena, words, &error);
    arena_release(&arena);
    return message_failure(&error);
}

const Command MODEL_COMMAND = {
    .name = "model",
    .summary = "collect timings, and train or evaluate the learned cost model",
    .print_help = print_help,
    .run = run,
    .nested = &COLLECT_COMMAND,
};
