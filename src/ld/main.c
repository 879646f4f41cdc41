/* tailor-ld stands in for lld in a ThinLTO link, and runs it twice: see thin/files.h. lld sees the
 * same inputs both times, and so resolves symbols and searches archives as it always does.
 *
 * It also stands in for a --thinlto-distributor, which it starts once the jobs are in place.
 */
#include "cc/launch.h"
#include "ld/arguments.h"
#include "ld/indexes.h"
#include "pipeline/inputs_hash.h"
#include "support/folder.h"
#include "support/hash.h"
#include "support/text.h"
#include "support/words.h"
#include "thin/files.h"
#include "thin/planner.h"
#include "llvm/thin.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char DISTRIBUTE[] = "--tailor-distribute=";

typedef struct {
    Arena arena;
    const char *self;
    Handoff handoff;
    LinkerArguments arguments;
    const char *folder;
    StringList module_ids; /* that have a job */
} Link;

static bool is_distributed(const Link *link)
{
    return link->arguments.distributor || link->arguments.writes_only_indexes;
}

static bool create_folder(Link *link, Error *error)
{
    const char *parent = getenv("TMPDIR");
    char *folder =
        arena_format(&link->arena, "%s/tailor-thin-XXXXXX", parent && *parent ? parent : P_tmpdir);
    link->folder = mkdtemp(folder);
    return link->folder || error_set(error, "cannot create %s: %s; set TMPDIR to a writable folder",
                                     folder, strerror(errno));
}

/* With --verbose, lld prints its name and the path of each file that it opens. */
static StringList logged_files(Arena *arena, const char *messages)
{
    StringList files = {0};
    for (char *rest = arena_format(arena, "%s", messages); rest;) {
        const char *divider = strstr(strsep(&rest, "\n"), ": ");
        if (divider)
            VECTOR_PUSH(arena, &files, divider + strlen(": "));
    }
    return files;
}

/* If the inputs make lld fail here, it fails again in the link, which then shows why. */
static bool plan_jobs(Link *link, Error *error)
{
    Arena *arena = &link->arena;
    if (link->arguments.uses_pipe)
        return true;
    const char *output = arena_format(arena, "%s/survey", link->folder);
    Launch survey = {.program = link->handoff.linker, .arguments = link->arguments.for_survey};
    words_split(arena, "--verbose --save-temps=resolution --plugin-opt=emit-llvm -o",
                &survey.arguments);
    VECTOR_PUSH(arena, &survey.arguments, output);
    const char *messages = "";
    int status;
    if (!handoff_export(arena, &(Handoff){.survey = link->folder}, error) ||
        !launch_and_capture(arena, &survey, &messages, &status, error))
        return false;
    StringList logged = logged_files(arena, messages);
    for (size_t i = 0; status != 0 && i < logged.count; i++)
        if (strstr(logged.items[i], link->folder))
            return error_set(error,
                             "cannot save the link's modules, for which TMPDIR needs room: %s",
                             logged.items[i]);

    PlannerRequest request = {
        .folder = link->folder,
        .resolution_path = arena_format(arena, "%s.resolution.txt", output),
        .handoff = &link->handoff,
        .link = {.output = link->arguments.output,
                 .files = logged,
                 .is_executable = link->arguments.is_executable,
                 .is_index_only = link->arguments.writes_only_indexes},
        .is_distributed = is_distributed(link),
    };
    return status != 0 || access(request.resolution_path, F_OK) != 0 ||
           planner_run(arena, &request, &link->module_ids, error);
}

/* A result also depends on lld's tuning and on the builds of the plugin and of LLVM. */
static bool open_cache(Link *link, Error *error)
{
    Arena *arena = &link->arena;
    uint64_t hash = hash_string(0, words_join(arena, link->arguments.tuning));
    /* By size and time, as ccache does: most of lld's code is in its libraries. */
    struct stat linker;
    if (stat(link->handoff.linker, &linker) == 0)
        hash = hash_add(hash_add(hash, (uint64_t)linker.st_size), (uint64_t)linker.st_mtime);
    const char *plugin =
        arena_format(arena, "%s/plugin-%d.so", file_folder(arena, link->self), TAILOR_LLVM_MAJOR);
    if (!inputs_hash_file(plugin, &hash, error) ||
        !file_create_folder(link->arguments.cache, error))
        return false;
    link->handoff.cache = link->arguments.cache;
    link->handoff.salt = arena_format(arena, "%016" PRIx64, hash);
    return true;
}

/* lld hands its distributor the arguments in their order, so ours come first. */
static StringList distributor_words(Link *link)
{
    Arena *arena = &link->arena;
    StringList words = {0};
    if (!link->arguments.distributor)
        return words;
    VECTOR_PUSH(arena, &words,
                arena_format(arena, "--thinlto-remote-compiler=%s", link->handoff.wrapper));
    VECTOR_PUSH(arena, &words, arena_format(arena, "--thinlto-distributor=%s", link->self));
    VECTOR_PUSH(arena, &words,
                arena_format(arena, "--thinlto-distributor-arg=%s%s", DISTRIBUTE, link->folder));
    VECTOR_PUSH(arena, &words,
                arena_format(arena, "--thinlto-distributor-arg=%s", link->arguments.distributor));
    return words;
}

static bool run_link(Link *link, int *status, Error *error)
{
    const LinkerArguments *arguments = &link->arguments;
    if (!plan_jobs(link, error) || (arguments->cache && !open_cache(link, error)))
        return false;
    link->handoff.jobs = link->folder;
    Launch launch = {.program = link->handoff.linker, .arguments = distributor_words(link)};
    words_append(&link->arena, &launch.arguments, arguments->for_link);
    if (!handoff_export(&link->arena, &link->handoff, error) ||
        !launch_and_capture(&link->arena, &launch, NULL, status, error))
        return false;
    if (*status != 0)
        return true;
    if (arguments->cache)
        bridge_prune_cache(arguments->cache,
                           arguments->cache_policy ? arguments->cache_policy : "");
    return !is_distributed(link) || (handoff_sign_receipt(&link->handoff, RECEIPT_PART, error) &&
                                     (!arguments->writes_only_indexes ||
                                      indexes_replace(link->folder, link->module_ids,
                                                      arguments->prefix_replacement, error)));
}

static bool stand_in_for_linker(Link *link, StringList given, int *status, Error *error)
{
    Arena *arena = &link->arena;
    StringList words = {0};
    for (size_t i = 0; i < given.count; i++)
        if (!words_expand(arena, given.items[i], &words, error))
            return false;
    link->arguments = linker_arguments_read(arena, words);
    if (!handoff_import(arena, &link->handoff, error))
        return false;
    if (!link->handoff.linker)
        return error_set(error, "only tailor-cc runs this program; link with that");
    if (!create_folder(link, error))
        return false;
    bool ok = run_link(link, status, error);
    folder_remove(link->folder);
    return ok;
}

/* The words are the folder of jobs, the distributor, its arguments, and lld's list of jobs. */
static bool stand_in_for_distributor(Arena *arena, StringList words, int *status, Error *error)
{
    Launch launch = {.program = words.items[1],
                     .arguments = {words.items + 2, words.count - 2, words.count - 2}};
    return indexes_replace_listed(word_after(words.items[0], DISTRIBUTE),
                                  words.items[words.count - 1], error) &&
           handoff_export(arena, &(Handoff){0}, error) &&
           launch_and_wait(arena, &launch, status, error);
}

int main(int argc, char **argv)
{
    Link link = {.self = argv[0]};
    StringList words = {0};
    for (int i = 1; i < argc; i++)
        VECTOR_PUSH(&link.arena, &words, argv[i]);
    Error error;
    int status = EXIT_FAILURE;
    bool ok = words.count > 2 && word_after(words.items[0], DISTRIBUTE)
                  ? stand_in_for_distributor(&link.arena, words, &status, &error)
                  : stand_in_for_linker(&link, words, &status, &error);
    if (!ok)
        text_print_line(stderr, "tailor: error: %s", error.message);
    arena_release(&link.arena);
    return ok ? status : EXIT_FAILURE;
}
