/* `tailor doctor`: checks each part of the toolchain, then all of them together. */
#include "cli/command.h"
#include "cli/message.h"
#include "cli/trial_build.h"
#include "support/text.h"
#include "support/toolchain.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print_help(void)
{
    puts("Usage: tailor doctor\n"
         "\n"
         "Checks clang, lld and Tailor's own parts, builds and runs a small program as C and as\n"
         "C++, and says what to install if something is wrong.\n"
         "\n"
         "Examples:\n"
         "  tailor doctor\n"
         "  TAILOR_LLVM_BINDIR=/opt/llvm/bin tailor doctor");
}

static bool pass(const char *part, const char *finding)
{
    text_print_line(stdout, "ok      %-12s%s", part, finding);
    return true;
}

static bool fail(const char *part, const char *finding, const char *remedy)
{
    printf("FAILED  %-12s%s\n", part, finding);
    printf("        %-12sTo fix: %s.\n", "", remedy);
    return false;
}

typedef struct {
    const char *name;
    const char *path;
    const char *banner;  /* what precedes the version in its --version */
    const char *package; /* on Debian, without the version */
} LlvmProgram;

static bool check_llvm_program(Arena *arena, const LlvmProgram *program)
{
    const char *remedy = arena_format(
        arena,
        "install %s %d (on Debian: apt-get install %s-%d), or set TAILOR_LLVM_BINDIR to its folder",
        program->package, TAILOR_LLVM_MAJOR, program->package, TAILOR_LLVM_MAJOR);
    unsigned major = 0;
    Error error;
    if (!toolchain_version(program->path, program->banner, &major, &error))
        return fail(program->name, error.message, remedy);
    if (!major)
        return fail(program->name, arena_format(arena, "%s names no version", program->path),
                    remedy);
    const char *finding = arena_format(arena, "%s is version %u", program->path, major);
    if (major != TAILOR_LLVM_MAJOR)
        return fail(program->name, arena_format(arena, "%s, not %d", finding, TAILOR_LLVM_MAJOR),
                    remedy);
    return pass(program->name, finding);
}

static bool check_own_part(Arena *arena, const char *name, const char *path, int permission)
{
    if (access(path, permission) == 0)
        return pass(name, path);
    return fail(name, arena_format(arena, "%s is missing or unusable", path),
                "build Tailor again, and keep its bin and lib folders side by side");
}

static bool check_parts(Arena *arena, const Toolchain *toolchain)
{
    const LlvmProgram programs[] = {
        {"clang", toolchain->clang, "clang version ", "clang"},
        {"clang++", toolchain->clangxx, "clang version ", "clang"},
        {"lld", toolchain->lld, "LLD ", "lld"},
    };
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        ok &= check_llvm_program(arena, &programs[i]);
    ok &= check_own_part(arena, "plugin", toolchain->plugin, R_OK);
    ok &= check_own_part(arena, "plugin code", toolchain->plugin_code, R_OK);
    ok &= check_own_part(arena, "tailor-cc", toolchain->tailor_cc, X_OK);
    ok &= check_own_part(arena, "tailor-c++", toolchain->tailor_cxx, X_OK);
    return ok;
}

static bool check_build(const char *name, const char *compiler, const char *extension,
                        const char *remedy)
{
    Error error;
    switch (trial_build_run(compiler, extension, &error)) {
    case TRIAL_PASSED:
        return pass(name, "a small program was built through the plugin, and ran");
    case TRIAL_NO_SCRATCH_FOLDER:
        return fail(name, error.message, "set TMPDIR to a folder where programs can be run");
    case TRIAL_BUILD_FAILED:
        return fail(name, error.message, remedy);
    case TRIAL_WRONG_RESULT:
        break;
    }
    return fail(name, error.message, "build Tailor again, against the LLVM that is installed now");
}

static bool check_builds(const Toolchain *toolchain)
{
    /* The user's flags could send the report elsewhere or switch the plugin's work off. */
    unsetenv("TAILOR_FLAGS");
    bool ok = check_build("C build", toolchain->tailor_cc, "c",
                          "install the C library's headers (on Debian: apt-get install libc6-dev)");
    ok &= check_build("C++ build", toolchain->tailor_cxx, "cpp",
                      "install the C++ library's headers (on Debian: apt-get install g++)");
    return ok;
}

static Status run(char **words)
{
    if (*words)
        return message_usage(&DOCTOR_COMMAND, "unexpected argument '%s'", *words);
    Arena arena = {0};
    Toolchain toolchain;
    Error error;
    Status status;
    if (toolchain_locate(&toolchain, &arena, &error)) {
        printf("Tailor %s, built for LLVM %d\n", TAILOR_VERSION, TAILOR_LLVM_MAJOR);
        bool ok = check_parts(&arena, &toolchain) && check_builds(&toolchain);
        puts(ok ? "Tailor is ready." : "Tailor is not ready.");
        status = ok ? STATUS_DONE : STATUS_FAILED;
    } else {
        status = message_failure(&error);
    }
    arena_release(&arena);
    return status;
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "check the toolchain and say what to install",
    .print_help = print_help,
    .run = run,
};
