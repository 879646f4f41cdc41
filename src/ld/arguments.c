#include "ld/arguments.h"

#include "support/words.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    StringList words; /* the option, and its value if that is a word of its own */
    const char *name; /* without dashes or plugin-opt=, up to the = */
    const char *value;
    bool is_for_plugin;
} Option;

static bool has_separate_value(const char *name)
{
    static const char *const NAMES[] = {"mllvm", "plugin-opt", "thinlto-cache-policy", "o",
                                        "output"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (strcmp(name, NAMES[i]) == 0)
            return true;
    return false;
}

static Option read_option(Arena *arena, StringList words, size_t at)
{
    Option option = {.words = {&words.items[at], 1, 1}, .name = "", .value = ""};
    const char *text = words.items[at];
    if (*text != '-')
        return option;
    text += strspn(text, "-");
    if (has_separate_value(text) && at + 1 < words.count) {
        option.words.count = 2;
        text = arena_format(arena, "%s=%s", text, words.items[at + 1]);
    }
    option.is_for_plugin = word_after(text, "plugin-opt=") != NULL;
    text = option.is_for_plugin ? word_after(text, "plugin-opt=") : text;
    size_t length = strcspn(text, "=");
    option.name = arena_string(arena, text, length);
    option.value = text + length + (text[length] == '=');
    return option;
}

static bool is_named(const Option *option, const char *name)
{
    return strcmp(option->name, name) == 0;
}

static bool tunes_optimizer(const Option *option)
{
    return (option->is_for_plugin || is_named(option, "mllvm") ||
            word_after(option->name, "lto-") || word_after(option->name, "opt-remarks")) &&
           !is_named(option, "jobs") && !is_named(option, "dwo_dir");
}

static bool is_open_as(const struct stat *file, int descriptor)
{
    struct stat open;
    return fstat(descriptor, &open) == 0 && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino;
}

/* The survey has an output of its own. */
static bool is_pipe(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISFIFO(file.st_mode) && !is_open_as(&file, STDOUT_FILENO) &&
           !is_open_as(&file, STDERR_FILENO);
}

static void note_files(LinkerArguments *arguments, const Option *option)
{
    const char *word = option->words.items[0];
    const char *script = word_after(word, "-T");
    if (is_named(option, "o") || is_named(option, "output"))
        arguments->output = option->value;
    else if (is_named(option, "shared") || is_named(option, "Bshareable") ||
             is_named(option, "r") || is_named(option, "relocatable"))
        arguments->is_executable = false;
    else if (is_pipe(word) || is_pipe(option->value) || (script && is_pipe(script)))
        arguments->uses_pipe = true;
}

LinkerArguments linker_arguments_read(Arena *arena, StringList words)
{
    LinkerArguments arguments = {.output = "a.out", .is_executable = true};
    for (size_t at = 0; at < words.count;) {
        Option option = read_option(arena, words, at);
        at += option.words.count;
        note_files(&arguments, &option);
        if (is_named(&option, "thinlto-cache-dir") || is_named(&option, "cache-dir")) {
            arguments.cache = *option.value ? option.value : NULL;
            continue;
        }
        /* clang names itself, and would fail on a job. */
        if (is_named(&option, "thinlto-remote-compiler") ||
            is_named(&option, "thinlto-remote-compiler-prepend-arg"))
            continue;
        if (is_named(&option, "thinlto-distributor")) {
            arguments.distributor = option.value;
            continue;
        }
        if (is_named(&option, "thinlto-cache-policy") || is_named(&option, "cache-policy"))
            arguments.cache_policy = option.value;
        else if (is_named(&option, "thinlto-prefix-replace"))
            arguments.prefix_replacement = option.value;
        else if (is_named(&option, "thinlto-index-only"))
            arguments.writes_only_indexes = true;

        words_append(arena, &arguments.for_link, option.words);
        if ((word_after(option.name, "thinlto-") && !is_named(&option, "thinlto-jobs")) ||
            is_named(&option, "lto-emit-asm") || is_named(&option, "emit-asm"))
            continue;
        words_append(arena, &arguments.for_survey, option.words);
        if (tunes_optimizer(&option))
            words_append(arena, &arguments.tuning, option.words);
    }
    return arguments;
}
