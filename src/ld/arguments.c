#include "ld/arguments.h"

#include "support/words.h"

#include <string.h>

typedef struct {
    StringList words; /* the option, and its value if that is a word of its own */
    const char *name; /* without dashes or plugin-opt=, up to the = */
    const char *value;
    bool is_for_plugin;
} Option;

static bool has_separate_value(const char *name)
{
    static const char *const NAMES[] = {"mllvm", "plugin-opt", "thinlto-cache-policy", "o"};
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

LinkerArguments linker_arguments_read(Arena *arena, StringList words)
{
    LinkerArguments arguments = {0};
    for (size_t at = 0; at < words.count;) {
        Option option = read_option(arena, words, at);
        at += option.words.count;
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
