#include "cc/profile_flags.h"

#include "support/file.h"
#include "support/words.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

/* NULL for a setting that holds no path for the link to find. */
static const char *path_in(const char *setting)
{
    static const char *const PREFIXES[] = {"generate=", "use=", "plan=", "model="};
    const char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(PREFIXES); i++)
        path = word_after(setting, PREFIXES[i]);
    return path;
}

bool profile_flags_anchor_paths(Arena *arena, StringList settings, Error *error)
{
    for (size_t i = 0; i < settings.count; i++) {
        const char *setting = settings.items[i];
        const char *path = path_in(setting);
        if (!path || !*path || *path == '/')
            continue;
        char folder[PATH_MAX];
        if (!getcwd(folder, sizeof folder))
            return error_set(error, "cannot find the current folder for '%s': %s", path,
                             strerror(errno));
        settings.items[i] =
            arena_format(arena, "%.*s%s/%s", (int)(path - setting), setting, folder, path);
    }
    return true;
}

static void add_passed_flag(Plan *plan, Arena *arena, const char *passer, const char *flag)
{
    VECTOR_PUSH(arena, &plan->flags, passer);
    VECTOR_PUSH(arena, &plan->flags, flag);
}

static bool any_starts_with(StringList words, const char *prefix)
{
    for (size_t i = 0; i < words.count; i++)
        if (word_after(words.items[i], prefix))
            return true;
    return false;
}

/* Naming a format for optimization records makes clang track source lines, yet write neither a
 * record nor debug information. */
static void track_source_lines(Plan *plan, Arena *arena, const Invocation *invocation)
{
    if (any_starts_with(invocation->arguments, "-fsave-optimization-record"))
        return;
    add_passed_flag(plan, arena, "-Xclang", "-opt-record-format");
    add_passed_flag(plan, arena, "-Xclang", "yaml");
}

/* lld refuses an archive of another machine, even if it needs nothing from it. */
static bool links_for_host(const Invocation *invocation)
{
    if (words_contain(invocation->arguments, "-m32") ||
        words_contain(invocation->arguments, "-mx32") ||
        words_contain(invocation->arguments, "-m16") ||
        words_contain(invocation->linker_words, "-m") ||
        any_starts_with(invocation->linker_words, "-melf") ||
        any_starts_with(invocation->arguments, "--config"))
        return false;
    if (!invocation->target)
        return true;
    struct utsname host;
    const char *rest = uname(&host) == 0 ? word_after(invocation->target, host.machine) : NULL;
    return rest && *rest == '-' && strstr(rest, "-linux") && !strstr(rest, "32");
}

/* Only the objects may know that this is a training build, so every link gets the archive. lld
 * takes nothing from it unless instrumented code calls it. */
static bool add_runtime(Plan *plan, Arena *arena, const Options *options,
                        const Toolchain *toolchain, Error *error)
{
    const char *runtime =
        arena_format(arena, "%s/libtailor-profile.a", file_folder(arena, toolchain->plugin));
    if (access(runtime, R_OK) != 0)
        return !options->training_folder ||
               error_set(error, "%s is missing; build Tailor again", runtime);
    add_passed_flag(plan, arena, "-Xlinker", runtime);
    /* Early extraction keeps the C library functions that the program defines itself. */
    if (options->training_folder)
        add_passed_flag(plan, arena, "-Xlinker", "--undefined=tailor_profile_register");
    return true;
}

static const char *level_warning(const Invocation *invocation)
{
    if (invocation->level > LEVEL_DEBUG || invocation_is_probe(invocation))
        return NULL;
    if (!invocation->has_sources)
        return invocation->level == LEVEL_DEBUG
                   ? "a link at -O0, -O1 or -Og specializes nothing; use -O2 or -O3"
                   : NULL;
    /* TAILOR_FLAGS also reaches a configure script's trials, which have no level. */
    bool on_command_line = any_starts_with(invocation->settings, "generate") ||
                           any_starts_with(invocation->settings, "census") ||
                           any_starts_with(invocation->settings, "use=") ||
                           any_starts_with(invocation->settings, "plan=");
    return invocation->level == LEVEL_DEBUG || on_command_line
               ? "code is neither profiled nor specialized below -O2; use -O2 or -O3"
               : NULL;
}

bool profile_flags_plan(Plan *plan, Arena *arena, const Invocation *invocation,
                        const Options *options, const Toolchain *toolchain, Error *error)
{
    if (invocation->action == ACTION_OTHER)
        return true;
    if (options->profile_path && access(options->profile_path, F_OK) != 0)
        return error_set(
            error, "cannot read the profile %s: %s; %s", options->profile_path, strerror(errno),
            options->plan_path ? "keep it beside its plan, or give another with -ftailor-use"
                               : "build with -ftailor-generate and run the program first");
    if (options->profile_path || options->training_folder) {
        if (!plan->warning)
            plan->warning = level_warning(invocation);
        if (plan->compiles_bitcode)
            track_source_lines(plan, arena, invocation);
    }
    return !plan->links_program || !links_for_host(invocation) ||
           add_runtime(plan, arena, options, toolchain, error);
}
