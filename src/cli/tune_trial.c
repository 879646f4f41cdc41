/* `tailor tune-trial`, which `tailor tune` runs on other machines. */
#include "cli/build_recipe.h"
#include "cli/message.h"
#include "tune/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MOST_PAIRS = 16,
    /* Each pair is kept in memory. */
    MOST_PAIRS = 100 * 1000,
};

static void print_help(void)
{
    puts("Usage: tailor tune-trial STATE-FOLDER PLAN RESULT [MOST-PAIRS [all]]\n"
         "\n"
         "For `tailor tune` only. In a private copy of the tree, builds one variant, checks it,\n"
         "times it against the baseline, and writes RESULT.");
}

static Status run(char **words)
{
    size_t count = 0;
    while (words[count])
        count++;
    if (count < 3 || count > 5 || (count == 5 && strcmp(words[4], TRIAL_ALL_PAIRS_WORD) != 0))
        return message_usage(&TUNE_TRIAL_COMMAND, "give a state folder, a plan and a result");
    TrialRequest request = {words[0], words[1], words[2], DEFAULT_MOST_PAIRS, count == 5};
    if (words[3]) {
        char *end;
        request.most_pairs = strtoul(words[3], &end, 10);
        if (*end || request.most_pairs < STATISTICS_FEWEST_PAIRS || request.most_pairs > MOST_PAIRS)
            return message_usage(&TUNE_TRIAL_COMMAND, "the pairs must be from %d to %d, not '%s'",
                                 STATISTICS_FEWEST_PAIRS, MOST_PAIRS, words[3]);
    }
    Arena arena = {0};
    Toolchain toolchain;
    Supervisor supervisor;
    Error error;
    supervisor_start(&supervisor);
    bool ok = toolchain_locate(&toolchain, &arena, &error) &&
              build_recipe_export_compilers(&arena, &toolchain, &error) &&
              trial_perform(&request, &supervisor, &error);
    Status status = ok ? STATUS_DONE : message_failure(&error);
    arena_release(&arena);
    supervisor_finish(&supervisor);
    return status;
}

const Command TUNE_TRIAL_COMMAND = {
    .name = "tune-trial",
    .print_help = print_help,
    .run = run,
};
