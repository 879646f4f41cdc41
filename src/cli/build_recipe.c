/* The user's words reach a shell only as arguments, never pasted into a script. */
#include "cli/build_recipe.h"

#include "support/file.h"
#include "support/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_DESCRIPTION_BYTES = 200,
};

static const char SHELL_CHARACTERS[] = " \t\n\"'\\$`&|;<>()*?#";

/* Aliases reach only this line's own commands: a Makefile that names a compiler keeps it. */
static const char WITH_COMPILER_ALIASES[] =
    "alias cc=tailor-cc clang=tailor-cc gcc=tailor-cc "
    "c++=tailor-c++ clang++=tailor-c++ g++=tailor-c++; eval \"shift; $1\"";
/* Through the environment, it reaches a make that a script or CMake starts. */
static const char WITH_MAKE_FORCED[] = "export GNUMAKEFLAGS=\"-B $GNUMAKEFLAGS\"; exec \"$@\"";
static const char WITH_NINJA_CLEANED[] = "\"$@\" -t clean && exec \"$@\"";

static StringList through_script(Arena *arena, const char *script, StringList arguments)
{
    StringList command = words_for_shell(arena, script);
    VECTOR_PUSH(arena, &command, "sh");
    words_append(arena, &command, arguments);
    return command;
}

/* With or without a folder and a version, as in /usr/bin/clang-19. */
static bool names_program(const char *word, const char *program)
{
    const char *rest = word_after(file_base_name(word), program);
    return rest && (!*rest || (*rest == '-' && !rest[1 + strspn(rest + 1, "0123456789.")]));
}

/* The wrapper that stands in for `word`, or NULL if that is no compiler. */
static const char *wrapper_for(const char *word, const Toolchain *toolchain)
{
    static const char *const C_NAMES[] = {"cc", "clang", "gcc", "tailor-cc", "$CC", "${CC}"};
    static const char *const CXX_NAMES[] = {"c++",        "clang++", "g++",
                                            "tailor-c++", "$CXX",    "${CXX}"};
    for (size_t i = 0; i < COUNT_OF(C_NAMES); i++)
        if (names_program(word, C_NAMES[i]))
            return toolchain->tailor_cc;
    for (size_t i = 0; i < COUNT_OF(CXX_NAMES); i++)
        if (names_program(word, CXX_NAMES[i]))
            return toolchain->tailor_cxx;
    return NULL;
}

/* The line of `sh -c LINE`, or of a lone word that is no program's name. Otherwise NULL. */
static const char *shell_line(StringList words)
{
    const char *first = words.items[0];
    if (words.count == 3 && names_program(first, "sh") && strcmp(words.items[1], "-c") == 0)
        return words.items[2];
    bool is_line = words.count == 1 && strpbrk(first, SHELL_CHARACTERS) && access(first, X_OK) != 0;
    return is_line ? first : NULL;
}

static StringList forced(Arena *arena, StringList build)
{
    if (names_program(build.items[0], "ninja"))
        return through_script(arena, WITH_NINJA_CLEANED, build);
    if (!names_program(build.items[0], "cmake") || build.count < 3 ||
        strcmp(build.items[1], "--build") != 0)
        return through_script(arena, WITH_MAKE_FORCED, build);
    /* What follows `--` is for CMake's build tool. */
    StringList command = {0};
    size_t at = 0;
    for (; at < build.count && strcmp(build.items[at], "--") != 0; at++)
        VECTOR_PUSH(arena, &command, build.items[at]);
    VECTOR_PUSH(arena, &command, "--clean-first");
    for (; at < build.count; at++)
        VECTOR_PUSH(arena, &command, build.items[at]);
    return command;
}

static const char *describe(Arena *arena, const char *program, StringList words)
{
    const char *text = program;
    for (size_t i = 1; i < words.count; i++) {
        const char *quote = strpbrk(words.items[i], SHELL_CHARACTERS) ? "'" : "";
        text = arena_format(arena, "%s %s%s%s", text, quote, words.items[i], quote);
        if (strlen(text) > MAX_DESCRIPTION_BYTES && i + 1 < words.count)
            return arena_format(arena, "%s ...", text);
    }
    return text;
}

BuildRecipe build_recipe_create(Arena *arena, StringList words, const Toolchain *toolchain)
{
    BuildRecipe recipe = {0};
    const char *line = shell_line(words);
    const char *wrapper = line ? NULL : wrapper_for(words.items[0], toolchain);
    if (line)
        recipe.build =
            through_script(arena, WITH_COMPILER_ALIASES, (StringList){.items = &line, .count = 1});
    else
        words_append(arena, &recipe.build, words);
    if (wrapper)
        recipe.build.items[0] = wrapper;
    else
        recipe.forced_build = forced(arena, recipe.build);
    recipe.description = describe(arena, wrapper ? file_base_name(wrapper) : words.items[0], words);
    return recipe;
}

/* Builds paste CC into commands unquoted. A path that would not survive that is left to PATH. */
static const char *pasteable(const char *path)
{
    return strpbrk(path, SHELL_CHARACTERS) ? file_base_name(path) : path;
}

bool build_recipe_export_compilers(Arena *arena, const Toolchain *toolchain, Error *error)
{
    const char *inherited = getenv("PATH");
    const char *path = arena_format(arena, "%s:%s", file_folder(arena, toolchain->tailor_cc),
                                    inherited ? inherited : "/usr/bin:/bin");
    if (setenv("PATH", path, 1) != 0 || setenv("CC", pasteable(toolchain->tailor_cc), 1) != 0 ||
        setenv("CXX", pasteable(toolchain->tailor_cxx), 1) != 0)
        return error_set(error, "cannot set the environment: %s", strerror(errno));
    return true;
}
