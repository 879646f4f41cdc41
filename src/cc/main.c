/* tailor-cc and tailor-c++: clang, with link-time optimization and Tailor's plugin turned on. */
#include "cc/about.h"
#include "cc/archive.h"
#include "cc/ccache.h"
#include "cc/idle.h"
#include "cc/invocation.h"
#include "cc/launch.h"
#include "cc/placement.h"
#include "cc/plan.h"
#include "cc/profile_flags.h"
#include "cc/receipt.h"
#include "cc/stamp.h"
#include "cc/thin.h"
#include "cc/wasm_link.h"
#include "pipeline/options.h"
#include "report/report.h"
#include "support/file.h"
#include "support/link_record.h"
#include "support/text.h"
#include "support/words.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    Arena arena;
    bool cxx;
    Invocation invocation;
    StringList settings; /* from TAILOR_FLAGS, then from the command line */
    Options options;
    Toolchain toolchain;
    Plan plan;
} Wrapper;

static void say(const Wrapper *wrapper, const char *severity, const char *message)
{
    text_print_line(stderr, "%s: %s: %s", wrapper->cxx ? "tailor-c++" : "tailor-cc", severity,
                    message);
}

/* Follows links one at a time, since a link of any name may lead through tailor-c++. */
static bool is_called_as_cxx(Arena *arena)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the path as an integer. */
    const char *path = (const char *)getauxval(AT_EXECFN);
    while (!strstr(file_base_name(path), "++")) {
        char target[PATH_MAX];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return false;
        const char *next = arena_string(arena, target, (size_t)length);
        path = *next == '/' ? next : arena_format(arena, "%s/%s", file_folder(arena, path), next);
    }
    return true;
}

/* A mistake shows at the first compile, and not only at the link. */
static bool read_settings(Wrapper *wrapper, Error *error)
{
    if (!handoff_import_settings(&wrapper->arena, &wrapper->settings, error) ||
        !profile_flags_anchor_paths(&wrapper->arena, wrapper->settings, error) ||
        !profile_flags_anchor_paths(&wrapper->arena, wrapper->invocation.settings, error))
        return false;
    size_t from_environment = wrapper->settings.count;
    words_append(&wrapper->arena, &wrapper->settings, wrapper->invocation.settings);

    wrapper->options = options_default();
    for (size_t i = 0; i < wrapper->settings.count; i++) {
        const char *setting = wrapper->settings.items[i];
        Error cause;
        if (!options_apply(&wrapper->options, &wrapper->arena, setting, &cause))
            return error_set(error, "%s%s%s: %s", FLAG_PREFIX, setting,
                             i < from_environment ? " in TAILOR_FLAGS" : "", cause.message);
    }
    return options_finish(&wrapper->options, &wrapper->arena, error);
}

static bool check_version(const char *program, const char *banner, Error *error)
{
    unsigned major;
    if (!toolchain_version(program, banner, &major, error))
        return false;
    return major == TAILOR_LLVM_MAJOR ||
           error_set(error,
                     "%s is not from LLVM %d, which this Tailor is built for; correct or "
                     "unset TAILOR_LLVM_BINDIR",
                     program, TAILOR_LLVM_MAJOR);
}

static bool check_present(const char *path, Error *error)
{
    return access(path, F_OK) == 0 ||
           error_set(error, "%s is missing; `tailor doctor` says what to install", path);
}

static bool check_toolchain(const Wrapper *wrapper, Error *error)
{
    const Toolchain *toolchain = &wrapper->toolchain;
    if (!check_present(toolchain->clang, error))
        return false;
    if (!wrapper->plan.loads_plugin)
        return true;
    /* Without its own lld, clang would take any from PATH. */
    bool links = wrapper->invocation.action == ACTION_LINK;
    if (!check_present(toolchain->plugin, error) ||
        (links && !check_present(toolchain->lld, error)))
        return false;
    /* The folder that Tailor was built with is right, and asking would slow every compile. */
    return !toolchain->relocated || (check_version(toolchain->clang, "clang version ", error) &&
                                     (!links || check_version(toolchain->lld, "LLD ", error)));
}

/* The plugin cannot report on a link that it never saw. */
static bool report_idle_link(const Wrapper *wrapper, Error *error)
{
    Report report = {0};
    const char *obstacle = wrapper->plan.obstacle;
    const char *warning =
        arena_format(&report.arena, "Tailor did nothing: %s", obstacle ? obstacle : IDLE_REASON);
    if (obstacle || idle_is_worth_saying(&wrapper->invocation, &wrapper->plan))
        say(wrapper, "warning", warning);
    VECTOR_PUSH(&report.arena, &report.warnings, warning);

    const char *path = wrapper->options.report_path;
    const char *output = wrapper->invocation.output;
    bool ok = !path || report_write(&report, path, output ? output : "a.out", error);
    arena_release(&report.arena);
    return ok;
}

static bool must_watch_link(const Wrapper *wrapper)
{
    const Invocation *invocation = &wrapper->invocation;
    const Plan *plan = &wrapper->plan;
    return (invocation->action == ACTION_LINK || plan->is_thin_job) &&
           !words_contain(invocation->arguments, "-###") &&
           (wrapper->options.report_path || plan->obstacle || plan->handoff.linker ||
            plan->is_thin_job || idle_is_worth_saying(invocation, plan));
}

/* `tailor tune` repeats the links of a build without the rest of it. */
static bool record_link(Wrapper *wrapper, Error *error)
{
    const char *folder = getenv(LINK_RECORD_VARIABLE);
    const Invocation *invocation = &wrapper->invocation;
    if (!folder || !*folder || !wrapper->plan.links_program || invocation_is_probe(invocation))
        return true;
    Arena *arena = &wrapper->arena;
    LinkRecord record = {
        .program = wrapper->cxx ? wrapper->toolchain.tailor_cxx : wrapper->toolchain.tailor_cc,
        .output = invocation->output ? invocation->output : "a.out",
        .settings = wrapper->settings,
    };
    record.settings.count -= invocation->settings.count;
    for (size_t i = 0; i < invocation->settings.count; i++)
        VECTOR_PUSH(arena, &record.words,
                    arena_format(arena, FLAG_PREFIX "%s", invocation->settings.items[i]));
    words_append(arena, &record.words, invocation->arguments);
    return link_record_write(&record, folder, error);
}

static void warn_of_placement(Wrapper *wrapper)
{
    StringList warnings =
        placement_check(&wrapper->plan, &wrapper->arena, &wrapper->invocation, &wrapper->toolchain);
    for (size_t i = 0; i < warnings.count; i++)
        say(wrapper, "warning", warnings.items[i]);
}

static bool run_clang(Wrapper *wrapper, int *status, Error *error)
{
    Arena *arena = &wrapper->arena;
    warn_of_placement(wrapper);
    Handoff handoff = wrapper->plan.handoff;
    handoff.settings = wrapper->settings;
    Launch launch = {
        .program = wrapper->cxx ? wrapper->toolchain.clangxx : wrapper->toolchain.clang,
        .added = wrapper->plan.flags,
        .arguments = wrapper->invocation.arguments,
        .added_last = wrapper->plan.last_flags,
    };
    if (wrapper->plan.is_thin_job) {
        if (!thin_prepare_job(arena, &wrapper->invocation, &launch, &handoff, status, error))
            return false;
        if (*status != 0)
            return true;
    }
    if (wrapper->plan.warning)
        say(wrapper, "warning", wrapper->plan.warning);
    if (!must_watch_link(wrapper))
        return handoff_export(arena, &handoff, error) && launch_replace(arena, &launch, error);

    /* A file without a name, which lld inherits. */
    int receipt = memfd_create("tailor-receipt", 0);
    if (receipt < 0)
        return error_set(error, "cannot create a temporary file: %s", strerror(errno));
    handoff.receipt = arena_format(arena, "/proc/self/fd/%d", receipt);
    bool ok =
        handoff_export(arena, &handoff, error) && launch_and_wait(arena, &launch, status, error);
    bool plugin_ran = false;
    ok = ok && (*status != 0 || receipt_settle(handoff.receipt, &plugin_ran, error));
    close(receipt);
    return ok && (*status != 0 || plugin_ran || report_idle_link(wrapper, error));
}

static bool run_job(Wrapper *wrapper, int *status, Error *error)
{
    Arena *arena = &wrapper->arena;
    const Invocation *invocation = &wrapper->invocation;
    if (invocation->stamp_path) {
        *status = EXIT_SUCCESS;
        return stamp_update(arena, invocation->stamp_path, wrapper->settings, &wrapper->options,
                            &wrapper->toolchain, error);
    }
    if (invocation->exports_path) {
        *status = EXIT_SUCCESS;
        return archive_create(arena, invocation, &wrapper->options, &wrapper->toolchain, error);
    }
    return ccache_add_key(&wrapper->invocation, arena, &wrapper->options, &wrapper->toolchain,
                          error) &&
           plan_create(&wrapper->plan, arena, &wrapper->invocation, &wrapper->toolchain, error) &&
           check_toolchain(wrapper, error) &&
           profile_flags_plan(&wrapper->plan, arena, &wrapper->invocation, &wrapper->options,
                              &wrapper->toolchain, error) &&
           wasm_link_prepare(&wrapper->plan, arena, &wrapper->invocation, &wrapper->options,
                             &wrapper->toolchain, error) &&
           record_link(wrapper, error) && run_clang(wrapper, status, error);
}

int main(int argc, char **argv)
{
    Wrapper wrapper = {0};
    Arena *arena = &wrapper.arena;
    wrapper.cxx = is_called_as_cxx(arena);
    StringList words = {0};
    for (int i = 1; i < argc; i++)
        VECTOR_PUSH(arena, &words, argv[i]);
    if (about_answer(arena, words, wrapper.cxx)) {
        arena_release(arena);
        return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    }

    Error error;
    int status = EXIT_FAILURE;
    bool ok = invocation_parse(&wrapper.invocation, arena, words, &error) &&
              read_settings(&wrapper, &error) &&
              toolchain_locate(&wrapper.toolchain, arena, &error) &&
              run_job(&wrapper, &status, &error);
    if (!ok)
        say(&wrapper, "error", error.message);
    arena_release(arena);
    return ok ? status : EXIT_FAILURE;
}
