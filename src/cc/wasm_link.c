#include "cc/wasm_link.h"

#include "cc/clang_flags.h"
#include "support/file.h"
#include "support/words.h"
#include "wasm/hook.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_linker_flag(Plan *plan, Arena *arena, const char *flag)
{
    VECTOR_PUSH(arena, &plan->flags, "-Xlinker");
    VECTOR_PUSH(arena, &plan->flags, flag);
}

static void add_llvm_option(Plan *plan, Arena *arena, const char *option)
{
    add_linker_flag(plan, arena, "-mllvm");
    add_linker_flag(plan, arena, option);
}

/* clang gives these to its own code generator, but not to the linker's, which now does the work. */
static void pass_on_code_options(Plan *plan, Arena *arena, StringList arguments)
{
    bool unwinds = words_contain(arguments, "-fwasm-exceptions");
    if (unwinds)
        add_llvm_option(plan, arena, "-wasm-enable-eh");
    for (size_t i = 0; i < arguments.count; i++) {
        const char *option = word_after(arguments.items[i], "-mllvm=");
        if (i && strcmp(arguments.items[i - 1], "-mllvm") == 0)
            option = arguments.items[i];
        const char *name = option ? word_after(option + strspn(option, "-"), "wasm-") : NULL;
        if (!name)
            continue;
        add_llvm_option(plan, arena, option);
        unwinds |= strcmp(name, "enable-eh") == 0 || strcmp(name, "enable-sjlj") == 0;
    }
    if (unwinds)
        add_llvm_option(plan, arena, "-exception-model=wasm");
}

/* clang does this only for the other linkers. */
static void pass_on_remarks(Plan *plan, Arena *arena, StringList arguments)
{
    static const char *const KINDS[] = {"", "-missed", "-analysis"};
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        const char *prefix = arena_format(arena, "-Rpass%s=", KINDS[kind]);
        const char *pattern = NULL;
        for (size_t i = 0; i < arguments.count; i++)
            if (word_after(arguments.items[i], prefix))
                pattern = word_after(arguments.items[i], prefix);
        if (pattern)
            add_llvm_option(plan, arena,
                            arena_format(arena, "-pass-remarks%s=%s", KINDS[kind], pattern));
    }
}

/* Only the objects may know that this is a training build, so every link gets the archive. */
static bool add_runtime(Plan *plan, Arena *arena, const char *target, const Options *options,
                        const char *folder, Error *error)
{
    /* Elsewhere, the program brings a runtime that it has compiled itself. */
    if (!plan->links_program || !word_after(target, "wasm32") || !strstr(target, "-wasi") ||
        strstr(target, "-threads"))
        return true;
    const char *runtime = arena_format(arena, "%s/libtailor-profile-wasi.a", folder);
    if (access(runtime, R_OK) != 0)
        return !options->training_folder ||
               error_set(error, "%s is missing; build Tailor again", runtime);
    add_linker_flag(plan, arena, runtime);
    return true;
}

static bool preload_hook(Arena *arena, const char *folder, const char *plugin, Error *error)
{
    const char *hook = arena_format(arena, "%s/tailor-wasm-%d.so", folder, TAILOR_LLVM_MAJOR);
    /* LD_PRELOAD cannot hold a path with a space or a colon, so the linker inherits the file. */
    int file = open(hook, O_RDONLY);
    if (file < 0)
        return error_set(error, "cannot open %s: %s; install Tailor again", hook, strerror(errno));
    const char *others = getenv("LD_PRELOAD");
    const char *all = arena_format(arena, "%s /proc/self/fd/%d", others ? others : "", file);
    return (setenv("LD_PRELOAD", all, true) == 0 &&
            setenv(WASM_PLUGIN_VARIABLE, plugin, true) == 0) ||
           error_set(error, "cannot set the linker's environment: %s", strerror(errno));
}

bool wasm_link_prepare(Plan *plan, Arena *arena, const Invocation *invocation,
                       const Options *options, const Toolchain *toolchain, Error *error)
{
    if (invocation->action != ACTION_LINK || !plan->loads_plugin ||
        !clang_target_is_wasm(invocation->target))
        return true;
    const char *folder = file_folder(arena, toolchain->plugin);
    pass_on_code_options(plan, arena, invocation->arguments);
    pass_on_remarks(plan, arena, invocation->arguments);
    return add_runtime(plan, arena, invocation->target, options, folder, error) &&
           preload_hook(arena, folder, toolchain->plugin, error);
}
