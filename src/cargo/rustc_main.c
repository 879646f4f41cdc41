/* tailor-rustc: what cargo runs in place of rustc. See environment.h.
 *
 * Under fat LTO, cargo's own flags tell the crates apart. Those of build scripts and procedural
 * macros get no LTO flag, and so are left exactly as they are.
 */
#include "cargo/environment.h"
#include "support/file.h"
#include "support/text.h"
#include "support/toolchain.h"
#include "support/words.h"

#include <sys/wait.h>
#include <unistd.h>

typedef enum {
    ROLE_UNTOUCHED,
    ROLE_DEPENDENCY, /* only its bitcode will be used */
    ROLE_LINKED,
} Role;

typedef struct {
    Arena arena;
    StringList compiler;  /* rustc, after the workspace's wrapper if there is one */
    StringList given;     /* what follows it */
    StringList arguments; /* the same, with argument files read */
} Compile;

/* cargo resorts to such a file, with one argument to a line, when a command is too long. */
static bool read_argument(Compile *compile, const char *word, Error *error)
{
    Arena *arena = &compile->arena;
    if (*word != '@') {
        VECTOR_PUSH(arena, &compile->arguments, word);
        return true;
    }
    FileContents contents;
    if (!file_read(arena, word + 1, &contents, error))
        return false;
    for (char *rest = contents.bytes; rest;) {
        const char *line = strsep(&rest, "\n");
        VECTOR_PUSH(arena, &compile->arguments, line);
    }
    return true;
}

static bool read_command(Compile *compile, char **words, Error *error)
{
    for (; *words && **words != '-' && **words != '@'; words++)
        VECTOR_PUSH(&compile->arena, &compile->compiler, *words);
    if (!compile->compiler.count || !*environment_get(LINKER_VARIABLE))
        return error_set(error, "this program is run by `cargo tailor build`");
    for (; *words; words++) {
        VECTOR_PUSH(&compile->arena, &compile->given, *words);
        if (!read_argument(compile, *words, error))
            return false;
    }
    return true;
}

/* What follows `prefix` in the last value of `flag` that has it, or NULL. */
static const char *value_of(const Compile *compile, const char *flag, const char *prefix)
{
    const char *found = NULL;
    StringList words = compile->arguments;
    for (size_t i = 0; i < words.count; i++) {
        const char *value = word_after(words.items[i], flag);
        if (value && !*value && i + 1 < words.count)
            value = words.items[++i];
        else if (value && *value == '=')
            value++;
        if (value && word_after(value, prefix))
            found = word_after(value, prefix);
    }
    return found;
}

static const char *text_of(const Compile *compile, const char *flag, const char *prefix)
{
    const char *value = value_of(compile, flag, prefix);
    return value ? value : "";
}

/* rustc does not link a static library, so it must optimize that itself. */
static Role role_of(const Compile *compile)
{
    if (value_of(compile, "-C", "embed-bitcode=no") || value_of(compile, "--print", "") ||
        value_of(compile, "--crate-type", "staticlib"))
        return ROLE_UNTOUCHED;
    if (value_of(compile, "-C", "lto=fat"))
        return ROLE_LINKED;
    return value_of(compile, "-C", "linker-plugin-lto") ? ROLE_DEPENDENCY : ROLE_UNTOUCHED;
}

static bool check_llvm_version(Compile *compile, Error *error)
{
    static const char BANNER[] = "LLVM version: ";
    Arena *arena = &compile->arena;
    const char *rustc = compile->compiler.items[compile->compiler.count - 1];
    const char *command[] = {rustc, "-vV", NULL};
    const char *output = "";
    int status;
    if (!toolchain_run(arena, command, &output, &status, error))
        return false;
    const char *banner = strstr(output, BANNER);
    if (!banner)
        return error_set(error, "`%s -vV` names no LLVM version; Tailor needs a rustc on LLVM %d",
                         rustc, TAILOR_LLVM_MAJOR);
    unsigned long major = strtoul(banner + strlen(BANNER), NULL, 10);
    return major == TAILOR_LLVM_MAJOR ||
           error_set(error,
                     "%s uses LLVM %lu, but this Tailor is built for LLVM %d and must read its "
                     "bitcode; Rust 1.82 to 1.86 need the Tailor for LLVM 19, and Rust 1.95 and "
                     "1.96 the one for LLVM 22",
                     rustc, major, TAILOR_LLVM_MAJOR);
}

static bool check_target(const Compile *compile, Error *error)
{
    const char *target = value_of(compile, "--target", "");
    return !target || strstr(target, "-linux-") ||
           error_set(error, "cannot link for %s; `cargo tailor` builds for Linux targets", target);
}

/* Empty for a test, an example or a library, whose report is named after the linker's output. */
static const char *final_path(Compile *compile)
{
    const char *name = environment_get("CARGO_BIN_NAME");
    const char *folder = text_of(compile, "--out-dir", "");
    if (!*name || !value_of(compile, "--crate-type", "bin") ||
        strcmp(file_base_name(folder), "deps") != 0)
        return "";
    return arena_format(&compile->arena, "%s/%s", file_folder(&compile->arena, folder), name);
}

static bool plan_link(Compile *compile, StringList *command, Error *error)
{
    Arena *arena = &compile->arena;
    VECTOR_PUSH(arena, command, "-Clinker-plugin-lto");
    VECTOR_PUSH(arena, command, "-Clinker-flavor=gcc");
    VECTOR_PUSH(arena, command,
                arena_format(arena, "-Clinker=%s", environment_get(LINKER_VARIABLE)));
    return environment_set(LEVEL_VARIABLE, text_of(compile, "-C", "opt-level="), error) &&
           environment_set(TARGET_VARIABLE, text_of(compile, "--target", ""), error) &&
           environment_set(OUTPUT_VARIABLE, final_path(compile), error);
}

/* cargo builds a crate again when a variable that its dependency file names has changed. */
static bool depend_on_stamp(Compile *compile, Error *error)
{
    Arena *arena = &compile->arena;
    const char *path = arena_format(arena, "%s/%s%s.d", text_of(compile, "--out-dir", ""),
                                    text_of(compile, "--crate-name", ""),
                                    text_of(compile, "-C", "extra-filename="));
    FileContents contents;
    if (!file_read(arena, path, &contents, error))
        return false;
    const char *text = arena_format(arena, "%s\n# env-dep:" STAMP_VARIABLE "=%s\n", contents.bytes,
                                    environment_get(STAMP_VARIABLE));
    return file_write(path, text, strlen(text), error);
}

static bool run(Compile *compile, int *exit_status, Error *error)
{
    Arena *arena = &compile->arena;
    Role role = role_of(compile);
    StringList command = {0};
    /* A compiler cache would not know what a link depends on. */
    if (role != ROLE_LINKED && *environment_get(USER_WRAPPER_VARIABLE))
        VECTOR_PUSH(arena, &command, environment_get(USER_WRAPPER_VARIABLE));
    words_append(arena, &command, compile->compiler);
    words_append(arena, &command, compile->given);
    if (role != ROLE_UNTOUCHED) {
        if (!check_target(compile, error) || !check_llvm_version(compile, error))
            return false;
        VECTOR_PUSH(arena, &command, "-Cno-prepopulate-passes");
    }
    if (role == ROLE_LINKED && !plan_link(compile, &command, error))
        return false;
    VECTOR_PUSH(arena, &command, NULL);
    if (role != ROLE_LINKED) {
        execvp(command.items[0], (char *const *)command.items);
        return error_set(error, "cannot run %s: %s", command.items[0], strerror(errno));
    }

    int status;
    if (!toolchain_run(arena, command.items, NULL, &status, error))
        return false;
    if (!WIFEXITED(status))
        return error_set(error, "%s was ended by signal %d", command.items[0], WTERMSIG(status));
    *exit_status = WEXITSTATUS(status);
    return *exit_status != 0 || depend_on_stamp(compile, error);
}

int main(int argc, char **argv)
{
    (void)argc;
    Compile compile = {0};
    Error error;
    int status = EXIT_FAILURE;
    bool ok = read_command(&compile, argv + 1, &error) && run(&compile, &status, &error);
    if (!ok)
        text_print_line(stderr, "tailor: error: %s", error.message);
    arena_release(&compile.arena);
    return ok ? status : EXIT_FAILURE;
}
