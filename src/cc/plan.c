#include "cc/plan.h"

#include "cc/clang_flags.h"
#include "cc/thin.h"
#include "cc/wasi_library.h"
#include "support/file.h"
#include "support/words.h"

#include <string.h>

typedef struct {
    Plan *plan;
    Arena *arena;
    const Invocation *invocation;
    const Toolchain *toolchain;
} Planner;

/* What the user has told the linker. */
typedef struct {
    bool relocatable;
    bool shared;
    bool warnings_are_fatal;
    Choice pie;
    const char *icf; /* NULL if nothing */
    StringList words;
} LinkerChoices;

static void add_flag(const Planner *planner, const char *flag)
{
    VECTOR_PUSH(planner->arena, &planner->plan->flags, flag);
}

/* -Wl, would split a path at its commas. */
static void add_linker_flag(const Planner *planner, const char *flag)
{
    add_flag(planner, "-Xlinker");
    add_flag(planner, flag);
}

static void imply(const Planner *planner, const char *setting)
{
    VECTOR_PUSH(planner->arena, &planner->plan->handoff.implied, setting);
}

static bool optimizes(const Invocation *invocation)
{
    return invocation->level > LEVEL_DEBUG;
}

static bool is_enabled(Choice choice, bool by_default)
{
    return choice == CHOICE_UNSET ? by_default : choice == CHOICE_ON;
}

/* The defaults are clang's. */
static void defer_optimization(const Planner *planner)
{
    static const char *const NAMES[] = {
        [LEVEL_O2] = "O2", [LEVEL_O3] = "O3", [LEVEL_OS] = "Os", [LEVEL_OZ] = "Oz"};
    const Invocation *invocation = planner->invocation;
    StringList *deferred = &planner->plan->handoff.deferred;
    VECTOR_PUSH(planner->arena, deferred, NAMES[invocation->level]);
    if (is_enabled(invocation->unroll_loops, true))
        VECTOR_PUSH(planner->arena, deferred, DEFERRED_UNROLL);
    if (is_enabled(invocation->vectorize, invocation->level != LEVEL_OZ))
        VECTOR_PUSH(planner->arena, deferred, DEFERRED_VECTORIZE);
    if (is_enabled(invocation->slp_vectorize, true))
        VECTOR_PUSH(planner->arena, deferred, DEFERRED_SLP_VECTORIZE);
}

static void plan_compile(const Planner *planner, bool uses_lld)
{
    const Invocation *invocation = planner->invocation;
    Plan *plan = planner->plan;
    if (invocation_is_probe(invocation))
        return;
    if (optimizes(invocation)) {
        add_flag(planner, "-ffunction-sections");
        add_flag(planner, "-fdata-sections");
    }
    bool uses_lto =
        invocation->lto == LTO_UNSET ? optimizes(invocation) : invocation->lto != LTO_OFF;
    if (!uses_lto || !uses_lld)
        return;

    add_flag(planner, "-flto");
    add_flag(planner, arena_format(planner->arena, "-fpass-plugin=%s", planner->toolchain->plugin));
    plan->loads_plugin = true;
    plan->compiles_bitcode = true;
    words_append(planner->arena, &plan->handoff.recorded, invocation->settings);
    if (invocation->omit_frame_pointer == CHOICE_ON)
        VECTOR_PUSH(planner->arena, &plan->handoff.recorded, "no-frame-pointers");
    if (!optimizes(invocation))
        VECTOR_PUSH(planner->arena, &plan->handoff.recorded, "exclude=*");
    else if (!invocation->needs_clang_pipeline)
        defer_optimization(planner);
}

static bool read_linker_choices(const Planner *planner, LinkerChoices *choices, Error *error)
{
    StringList given = planner->invocation->linker_words;
    StringList words = {0};
    for (size_t i = 0; i < given.count; i++) {
        /* Reading a pipe would leave nothing in it for the linker. */
        const char *path = word_after(given.items[i], "@");
        if (!(path && file_is_stream(path)) &&
            !words_expand(planner->arena, given.items[i], &words, error))
            return false;
    }

    *choices = (LinkerChoices){.words = words};
    for (size_t i = 0; i < words.count; i++) {
        /* Linkers take one dash or two. */
        const char *word = words.items[i] + (word_after(words.items[i], "--") != NULL);
        if (strcmp(word, "-r") == 0 || strcmp(word, "-relocatable") == 0)
            choices->relocatable = true;
        else if (strcmp(word, "-shared") == 0)
            choices->shared = true;
        else if (strcmp(word, "-pie") == 0)
            choices->pie = CHOICE_ON;
        else if (strcmp(word, "-no-pie") == 0)
            choices->pie = CHOICE_OFF;
        else if (strcmp(word, "-fatal-warnings") == 0)
            choices->warnings_are_fatal = true;
        else if (strcmp(word, "-no-fatal-warnings") == 0)
            choices->warnings_are_fatal = false;
        else if (word_after(word, "-icf="))
            choices->icf = word_after(word, "-icf=");
    }
    return true;
}

static void imply_link_settings(const Planner *planner, const LinkerChoices *choices, bool folds)
{
    const Invocation *invocation = planner->invocation;
    imply(planner, arena_format(planner->arena, "output-name=%s",
                                invocation->output ? invocation->output : "a.out"));

    const char *icf = folds ? "safe" : "none";
    imply(planner, arena_format(planner->arena, "icf=%s", choices->icf ? choices->icf : icf));

    if (choices->shared || choices->pie == CHOICE_ON)
        imply(planner, "relocation=pic");
    else if (choices->pie == CHOICE_OFF)
        imply(planner, "relocation=static");

    if (invocation->level == LEVEL_DEBUG || invocation->omit_frame_pointer == CHOICE_ON)
        imply(planner, "no-frame-pointers");
    if (invocation->level == LEVEL_DEBUG) {
        imply(planner, "no-merge");
        imply(planner, "no-specialize");
        imply(planner, "no-backend");
    } else if (invocation->level == LEVEL_OS || invocation->level == LEVEL_OZ) {
        imply(planner, "goal=size");
    }
}

static bool plan_lld_link(const Planner *planner, const char *lld, Error *error)
{
    const Invocation *invocation = planner->invocation;
    LinkerChoices choices;
    if (!read_linker_choices(planner, &choices, error))
        return false;

    add_flag(planner, "-fuse-ld=lld");
    /* Even under -fno-lto, since a library may hold objects that wait to be optimized. */
    add_linker_flag(
        planner, arena_format(planner->arena, "--load-pass-plugin=%s", planner->toolchain->plugin));
    planner->plan->loads_plugin = true;
    planner->plan->links_program = !choices.relocatable;

    /* Unmodified projects count on GNU ld here: it lets a version script name absent symbols, and
     * keeps a section that is reached only through __start_NAME. */
    add_linker_flag(planner, "--undefined-version");
    add_linker_flag(planner, "-znostart-stop-gc");

    /* A relocatable link has no roots yet, and folding would confuse a debugger. */
    bool trims = !choices.relocatable && invocation->level != LEVEL_DEBUG;
    if (trims)
        add_linker_flag(planner, "--gc-sections");
    /* Safe folding warns of each object that was stripped, as distributions' runtimes are. */
    bool folds = trims && !invocation->links_runtime && !choices.warnings_are_fatal;
    if (folds)
        add_linker_flag(planner, "--icf=safe");
    imply_link_settings(planner, &choices, folds);
    thin_plan_link(planner->plan, planner->arena, invocation, planner->toolchain, choices.words,
                   lld);
    return true;
}

/* The program that clang will run as the linker, or NULL if it is the toolchain's own lld. */
static const char *chosen_linker(const Planner *planner)
{
    const char *name = planner->invocation->linker_name;
    if (planner->invocation->linker_path)
        return planner->invocation->linker_path;
    if (!name || strcmp(name, "lld") == 0)
        return NULL;
    if (!*name || strcmp(name, "ld") == 0)
        return "ld";
    return strchr(name, '/') ? name : arena_format(planner->arena, "ld.%s", name);
}

static bool check_linker(const Planner *planner, const char *linker, bool *uses_lld, Error *error)
{
    /* A linker that cannot be run is for clang to complain about. */
    unsigned major = 0;
    *uses_lld = toolchain_version(linker, "LLD ", &major, error) && major;
    if (*uses_lld && major != TAILOR_LLVM_MAJOR && planner->invocation->action == ACTION_LINK)
        return error_set(error, "%s is lld %u, but this Tailor is built for LLVM %d; use %s",
                         linker, major, TAILOR_LLVM_MAJOR, planner->toolchain->lld);
    return true;
}

static bool plan_elf(const Planner *planner, Error *error)
{
    const Invocation *invocation = planner->invocation;
    const char *linker = chosen_linker(planner);
    bool uses_lld = true;
    if (linker && !check_linker(planner, linker, &uses_lld, error))
        return false;

    if (invocation->thin_index && invocation->action == ACTION_COMPILE)
        thin_plan_job(planner->plan, planner->arena, invocation, planner->toolchain);
    else if (invocation->has_sources)
        plan_compile(planner, uses_lld);
    if (invocation->action != ACTION_LINK)
        return true;

    /* -flto has clang pass code generation flags on, and lets other linkers read bitcode. With lld
     * it must not turn this command's own sources into bitcode. */
    if (!invocation->has_sources || !uses_lld)
        add_flag(planner, "-flto");
    if (uses_lld)
        return plan_lld_link(planner, linker ? linker : planner->toolchain->lld, error);
    planner->plan->obstacle = arena_format(
        planner->arena, "%s cannot load Tailor's plugin; link with lld instead", linker);
    return true;
}

/* clang takes another wasm-ld only by its absolute path. */
static bool check_wasm_linker(const Planner *planner, Error *error)
{
    const char *linker = planner->invocation->linker_name;
    unsigned major = 0;
    if (!linker || *linker != '/' || !toolchain_version(linker, "LLD ", &major, error) || !major ||
        major == TAILOR_LLVM_MAJOR)
        return true;
    return error_set(error, "%s is lld %u, but this Tailor is built for LLVM %d; use %s/wasm-ld",
                     linker, major, TAILOR_LLVM_MAJOR,
                     file_folder(planner->arena, planner->toolchain->lld));
}

/* wasm-ld collects sections by itself and folds none. wasm_link.c has it load the plugin. */
static bool plan_wasm(const Planner *planner, Error *error)
{
    const Invocation *invocation = planner->invocation;
    if (invocation->has_sources)
        plan_compile(planner, true);
    if (invocation->action != ACTION_LINK)
        return true;

    LinkerChoices choices;
    if (!check_wasm_linker(planner, error) || !read_linker_choices(planner, &choices, error))
        return false;
    planner->plan->loads_plugin = true;
    planner->plan->links_program = !choices.relocatable;
    imply_link_settings(planner, &choices, false);
    /* Said only if the plugin then does not run. */
    if (planner->plan->compiles_bitcode)
        planner->plan->obstacle =
            "wasm-ld did not load the plugin; use one that is built on the shared libLLVM";
    if (invocation->lto == LTO_THIN && optimizes(invocation) && !invocation_is_probe(invocation))
        planner->plan->warning = "for WebAssembly, -flto=thin has each module optimized alone; "
                                 "leave it out to gain more";
    /* The linker's cache knows nothing of Tailor's flags and profile, and a hit skips the plugin.
     */
    for (size_t i = 0; i < choices.words.count; i++)
        if (strstr(choices.words.items[i], "-thinlto-cache-dir"))
            VECTOR_PUSH(planner->arena, &planner->plan->last_flags, "-Wl,--thinlto-cache-dir=");
    return true;
}

bool plan_create(Plan *plan, Arena *arena, const Invocation *invocation, const Toolchain *toolchain,
                 Error *error)
{
    *plan = (Plan){0};
    if (clang_target_is_wasm(invocation->target))
        wasi_library_add_flags(arena, invocation, &plan->flags);
    if (invocation->action == ACTION_OTHER)
        return true;
    Planner planner = {plan, arena, invocation, toolchain};
    if (!invocation->target || clang_target_is_elf(invocation->target)) {
        if (!plan_elf(&planner, error))
            return false;
    } else if (clang_target_is_wasm(invocation->target)) {
        if (!plan_wasm(&planner, error))
            return false;
    } else if (invocation->action == ACTION_LINK) {
        plan->obstacle =
            arena_format(arena, "the linker for %s cannot load a plugin", invocation->target);
    }
    /* Neither expects anything of Tailor, and a probe may take any message for a failure. */
    if (invocation_is_probe(invocation) || invocation->level == LEVEL_DEBUG)
        plan->obstacle = NULL;
    return true;
}
