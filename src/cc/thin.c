#include "cc/thin.h"

#include "support/file.h"
#include "support/thin_job.h"
#include "support/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* With lld's cache and no tailor-ld, a link could get the code for an older profile. */
static bool mentions_thin_lto(StringList words)
{
    for (size_t i = 0; i < words.count; i++)
        if (words.items[i][0] == '-' &&
            (strstr(words.items[i], "thinlto-") || strstr(words.items[i], "=cache-dir=")))
            return true;
    return false;
}

void thin_plan_link(Plan *plan, Arena *arena, const Invocation *invocation,
                    const Toolchain *toolchain, StringList linker_words, const char *lld)
{
    if (invocation->lto != LTO_THIN && !mentions_thin_lto(linker_words))
        return;
    for (size_t i = 0; i < invocation->arguments.count; i++)
        if (word_after(invocation->arguments.items[i], "-fcs-profile-generate"))
            plan->warning = "-fcs-profile-generate adds no counters to a ThinLTO link; use -flto, "
                            "or -ftailor-generate";
    plan->handoff.linker = lld;
    plan->handoff.wrapper = toolchain->tailor_cc;
    VECTOR_PUSH(
        arena, &plan->last_flags,
        arena_format(arena, "--ld-path=%s/tailor-ld", file_folder(arena, toolchain->plugin)));
}

void thin_plan_job(Plan *plan, Arena *arena, const Invocation *invocation,
                   const Toolchain *toolchain)
{
    /* Only the index, which clang is not given, would say that the object holds bitcode. */
    words_split(arena, "-x ir -ffunction-sections -fdata-sections", &plan->flags);
    VECTOR_PUSH(arena, &plan->flags, arena_format(arena, "-fpass-plugin=%s", toolchain->plugin));
    VECTOR_PUSH(arena, &plan->last_flags, "-fno-lto");
    /* The job has been optimized, and at -O0 its code would be generated as for a debugger. */
    if (invocation->level == LEVEL_UNSET)
        VECTOR_PUSH(arena, &plan->flags, "-O2");

    if (invocation->output)
        VECTOR_PUSH(arena, &plan->handoff.implied,
                    arena_format(arena, "output-name=%s", invocation->output));
    plan->loads_plugin = plan->is_thin_job = true;
}

static bool is_job(const char *path)
{
    char start[sizeof THIN_JOB_MAGIC] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    return size > 0 && strcmp(start, THIN_JOB_MAGIC) == 0;
}

/* With an index, clang runs no plugin. What it makes of the module becomes the job. */
static bool apply_index(Arena *arena, Launch first, Handoff *handoff, int *status, Error *error)
{
    /* A file without a name, which clang inherits. */
    int file = memfd_create("tailor-job", 0);
    if (file < 0)
        return error_set(error, "cannot create a temporary file: %s", strerror(errno));
    handoff->job = arena_format(arena, "/proc/self/fd/%d", file);
    first.added = first.added_last = (StringList){0};
    words_split(arena, "-fno-lto -emit-llvm -fno-temp-file -o", &first.added_last);
    VECTOR_PUSH(arena, &first.added_last, handoff->job);
    return launch_and_wait(arena, &first, status, error);
}

bool thin_prepare_job(Arena *arena, const Invocation *invocation, Launch *launch, Handoff *handoff,
                      int *status, Error *error)
{
    *status = 0;
    handoff->job = invocation->thin_index;
    if (!is_job(invocation->thin_index) && !apply_index(arena, *launch, handoff, status, error))
        return false;
    StringList arguments = {0};
    for (size_t i = 0; i < launch->arguments.count; i++)
        if (!word_after(launch->arguments.items[i], "-fthinlto-index="))
            VECTOR_PUSH(arena, &arguments, launch->arguments.items[i]);
    launch->arguments = arguments;
    return true;
}
