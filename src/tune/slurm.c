#include "tune/slurm.h"

#include "support/toolchain.h"
#include "support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static StringList split_lines(Arena *arena, const char *text)
{
    StringList lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (length > 0)
            VECTOR_PUSH(arena, &lines, arena_string(arena, text, length));
        text += length + (text[length] == '\n');
    }
    return lines;
}

/* `lines` receives both streams, so warnings are mixed in with the answer. */
static bool run(Arena *arena, const char *name, StringList command, StringList *lines, Error *error)
{
    VECTOR_PUSH(arena, &command, NULL);
    const char *output;
    int status;
    if (!toolchain_run(arena, command.items, &output, &status, error))
        return false;
    *lines = split_lines(arena, output);
    if (status == 0)
        return true;
    const char *said = "";
    for (size_t i = 0; i < lines->count; i++)
        said = arena_format(arena, "%s%s%s", said, i ? "; " : ": ", lines->items[i]);
    return error_set(error, "%s failed%s", name, said);
}

static StringList list_of(Arena *arena, const char *const *words, size_t count)
{
    StringList list = {0};
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(arena, &list, words[i]);
    return list;
}

/* Gives the number that a line starts with, and what follows it. */
static bool read_id(const char *line, unsigned long *id, const char **rest)
{
    char *end;
    *id = strtoul(line, &end, 10);
    *rest = end;
    return isdigit((unsigned char)*line);
}

static StringList sbatch_command(const Slurm *slurm, Arena *arena)
{
    /* Of two options that disagree, sbatch takes the later. */
    const char *defaults[] = {"sbatch", "--exclusive", "--nodes=1", "--output=/dev/null"};
    StringList words = list_of(arena, defaults, COUNT_OF(defaults));
    words_append(arena, &words, slurm->options);
    VECTOR_PUSH(arena, &words, "--parsable");
    VECTOR_PUSH(arena, &words, "--no-requeue");
    VECTOR_PUSH(arena, &words, arena_format(arena, "--job-name=%s", slurm->job_name));
    return words;
}

bool slurm_check(const Slurm *slurm, Error *error)
{
    /* sbatch would take any other word for the script. */
    for (size_t i = 0; i < slurm->options.count; i++)
        if (!word_after(slurm->options.items[i], "-"))
            return error_set(error, "'%s' is not an option of sbatch, such as --partition=NAME",
                             slurm->options.items[i]);
    Arena arena = {0};
    StringList words = sbatch_command(slurm, &arena);
    VECTOR_PUSH(&arena, &words, "--test-only");
    VECTOR_PUSH(&arena, &words, "--wrap=true");
    StringList lines = {0};
    bool ok = run(&arena, "sbatch", words, &lines, error);
    arena_release(&arena);
    return ok;
}

bool slurm_submit(const Slurm *slurm, StringList command, unsigned long *id, Error *error)
{
    Arena arena = {0};
    StringList words = sbatch_command(slurm, &arena);
    words_append(&arena, &words, command);

    StringList lines = {0};
    bool ran = run(&arena, "sbatch", words, &lines, error);
    bool found = false;
    for (size_t i = 0; ran && !found && i < lines.count; i++) {
        const char *rest;
        found = read_id(lines.items[i], id, &rest) && (*rest == '\0' || *rest == ';');
    }
    arena_release(&arena);
    return ran && (found || error_set(error, "sbatch submitted no job; check its options"));
}

static bool is_final(const char *state)
{
    static const char *const FINAL[] = {"BOOT_FAIL", "CANCELLED",     "COMPLETED",
                                        "DEADLINE",  "FAILED",        "NODE_FAIL",
                                        "PREEMPTED", "OUT_OF_MEMORY", "TIMEOUT"};
    for (size_t i = 0; i < COUNT_OF(FINAL); i++)
        if (strcmp(state, FINAL[i]) == 0)
            return true;
    return false;
}

/* The variables that are unset here and below would hide some of our jobs. */
bool slurm_list(const Slurm *slurm, Arena *arena, SlurmJobList *jobs, Error *error)
{
    const char *name = arena_format(arena, "--name=%s", slurm->job_name);
    const char *words[] = {
        "env",   "-uSQUEUE_ACCOUNT", "-uSQUEUE_PARTITION", "-uSQUEUE_QOS", "squeue", "--me",
        "--all", "--states=all",     "--format=%i %T",     "--noheader",   name,
    };
    StringList lines = {0};
    if (!run(arena, "squeue", list_of(arena, words, COUNT_OF(words)), &lines, error))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        unsigned long id;
        const char *rest;
        if (read_id(lines.items[i], &id, &rest) && *rest == ' ')
            VECTOR_PUSH(arena, jobs, (SlurmJob){id, rest + 1, is_final(rest + 1)});
    }
    return true;
}

bool slurm_cancel_all(const Slurm *slurm, Error *error)
{
    Arena arena = {0};
    const char *name = arena_format(&arena, "--name=%s", slurm->job_name);
    const char *words[] = {
        "env",
        "-uSCANCEL_ACCOUNT",
        "-uSCANCEL_PARTITION",
        "-uSCANCEL_QOS",
        "-uSCANCEL_STATE",
        "-uSCANCEL_INTERACTIVE",
        "scancel",
        "--me",
        name,
    };
    StringList lines = {0};
    bool ok = run(&arena, "scancel", list_of(&arena, words, COUNT_OF(words)), &lines, error);
    arena_release(&arena);
    return ok;
}
