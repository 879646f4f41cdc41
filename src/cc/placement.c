#include "cc/placement.h"

#include "cc/clang_flags.h"
#include "cc/script.h"
#include "support/file.h"
#include "support/words.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    StringList scripts;
    StringList folders;
    StringList libraries;
    StringList files;
} Inputs;

/* Reads `FLAG VALUE` or `FLAGVALUE`, and leaves `*index` on the last word that it used. */
static bool read_value(Arena *arena, StringList words, size_t *index, const char *flag,
                       StringList *values)
{
    const char *value = word_after(words.items[*index], flag);
    if (value && !*value && *index + 1 < words.count)
        value = words.items[++*index];
    if (value)
        VECTOR_PUSH(arena, values, value + (*value == '='));
    return value != NULL;
}

static void read_words(Arena *arena, StringList words, Inputs *inputs)
{
    for (size_t i = 0; i < words.count; i++) {
        if (read_value(arena, words, &i, "-T", &inputs->scripts) ||
            read_value(arena, words, &i, "--script", &inputs->scripts) ||
            read_value(arena, words, &i, "-L", &inputs->folders) ||
            read_value(arena, words, &i, "-l", &inputs->libraries))
            continue;
        const char *word = words.items[i];
        if (clang_flag_takes_value(word))
            i++;
        else if (*word != '-' && *word != '@' && !file_is_stream(word))
            VECTOR_PUSH(arena, &inputs->files, word);
    }
}

/* As PATH or ARCHIVE:MEMBER. llvm-nm gives dashes for the addresses in bitcode. */
static StringList list_bitcode_with_code(Arena *arena, const Inputs *inputs,
                                         const Toolchain *toolchain)
{
    StringList command = {0};
    VECTOR_PUSH(arena, &command,
                arena_format(arena, "%s/llvm-nm", file_folder(arena, toolchain->clang)));
    VECTOR_PUSH(arena, &command, "-AU");
    words_append(arena, &command, inputs->files);
    for (size_t i = 0; i < inputs->libraries.count; i++) {
        const char *name = inputs->libraries.items[i];
        const char *path = script_find_file(
            arena, inputs->folders, *name == ':' ? name + 1 : arena_format(arena, "lib%s.a", name));
        if (path)
            VECTOR_PUSH(arena, &command, path);
    }
    VECTOR_PUSH(arena, &command, NULL);

    StringList objects = {0};
    const char *output;
    int status;
    Error ignored;
    /* It complains of sources and scripts, and goes on. */
    if (!toolchain_run(arena, command.items, &output, &status, &ignored))
        return objects;
    for (char *rest = arena_string(arena, output, strlen(output)); rest;) {
        char *line = strsep(&rest, "\n");
        char *end = strstr(line, ": --------");
        const char *kind = end ? end + strspn(end, ": -") : "";
        if (!*kind || !strchr("TtW", *kind))
            continue;
        *end = '\0';
        if (!objects.count || strcmp(objects.items[objects.count - 1], line) != 0)
            VECTOR_PUSH(arena, &objects, line);
    }
    return objects;
}

/* `ARCHIVE` and `ARCHIVE:` take every member. */
static bool matches(Arena *arena, const char *glob, const char *object)
{
    const char *colon = strrchr(object, ':');
    if (fnmatch(glob, object, 0) == 0)
        return true;
    if (!colon)
        return false;
    size_t length = (size_t)(colon - object);
    return fnmatch(glob, colon + 1, 0) == 0 ||
           fnmatch(glob, arena_string(arena, object, length), 0) == 0 ||
           fnmatch(glob, arena_string(arena, object, length + 1), 0) == 0;
}

static const ScriptFile *find_rule(Arena *arena, const ScriptRules *rules, const char *object)
{
    for (size_t i = 0; i < rules->files.count; i++)
        if (matches(arena, rules->files.items[i].glob, object))
            return &rules->files.items[i];
    return NULL;
}

StringList placement_check(Plan *plan, Arena *arena, const Invocation *invocation,
                           const Toolchain *toolchain)
{
    StringList warnings = {0};
    if (!plan->links_program)
        return warnings;
    Inputs inputs = {0};
    read_words(arena, invocation->arguments, &inputs);
    read_words(arena, invocation->linker_words, &inputs);
    ScriptRules rules = script_read(arena, inputs.scripts, inputs.folders);
    plan->handoff.placed = rules.sections;
    if (!rules.files.count)
        return warnings;

    StringList objects = list_bitcode_with_code(arena, &inputs, toolchain);
    for (size_t i = 0; i < objects.count; i++) {
        const ScriptFile *rule = find_rule(arena, &rules, objects.items[i]);
        if (!rule)
            continue;
        const char *warning =
            arena_format(arena,
                         "the linker script places '%s' by the pattern %s, but the code of a "
                         "bitcode file goes with all the rest; compile it with -fno-lto%s",
                         objects.items[i], rule->glob,
                         rule->takes_function_sections ? "" : " -fno-function-sections");
        VECTOR_PUSH(arena, &warnings, warning);
    }
    return warnings;
}
