#include "cli/ir_arguments.h"

#include <stdio.h>
#include <string.h>

/* Returns what follows `prefix`, or NULL if `word` does not start with it. */
static const char *after_prefix(const char *word, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(word, prefix, length) == 0 ? word + length : NULL;
}

static bool takes_value(const char *name)
{
    for (size_t i = 0; options_info(i); i++)
        if (strcmp(options_info(i)->name, name) == 0)
            return options_info(i)->value != NULL;
    return false;
}

static bool set_output(IrArguments *arguments, const char *path, Error *error)
{
    if (!path || !*path)
        return error_set(error, "-o needs a file name");
    if (arguments->output)
        return error_set(error, "-o is given twice");
    arguments->output = path;
    return true;
}

/* Leaves `*cursor` on the last word that it used. */
static bool parse_option(IrArguments *arguments, Arena *arena, char ***cursor, Error *error)
{
    const char *word = **cursor;
    if (strcmp(word, "-o") == 0)
        return set_output(arguments, *++*cursor, error);
    if (strcmp(word, "-S") == 0) {
        arguments->textual = true;
        return true;
    }
    if (strcmp(word, "--remarks") == 0) {
        arguments->remarks = true;
        return true;
    }
    const char *setting = after_prefix(word, "--");
    if (!setting)
        setting = after_prefix(word, "-ftailor-");
    else if (takes_value(setting) && (*cursor)[1])
        setting = arena_format(arena, "%s=%s", setting, *++*cursor);
    if (!setting)
        return error_set(error, "unknown option '%s'", word);
    return options_apply(&arguments->options, arena, setting, error);
}

bool ir_arguments_parse(IrArguments *arguments, Arena *arena, char **words, Error *error)
{
    bool only_inputs = false;
    for (; *words; words++) {
        if (only_inputs || **words != '-' || strcmp(*words, "-") == 0)
            VECTOR_PUSH(arena, &arguments->inputs, *words);
        else if (strcmp(*words, "--") == 0)
            only_inputs = true;
        else if (!parse_option(arguments, arena, &words, error))
            return false;
    }
    if (!arguments->inputs.count)
        return error_set(error, "no input file given");
    if (!arguments->output)
        return error_set(error, "no output given; add -o FILE, or -o - for standard output");
    const char *extension = strrchr(arguments->output, '.');
    if (extension && strcmp(extension, ".ll") == 0)
        arguments->textual = true;
    return true;
}

static void print_option(const char *spelling, const char *help)
{
    printf("  %-28s  %s\n", spelling, help);
}

void ir_arguments_print_help(void)
{
    puts("Options:");
    print_option("-o OUT", "the output; - is standard output");
    print_option("-S", "write textual IR, as for an OUT ending in .ll");
    print_option("--remarks", "say what was and was not done, and why");
    puts("\nSettings, also accepted as --NAME=VALUE and -ftailor-NAME=VALUE:");
    Arena arena = {0};
    for (size_t i = 0; options_info(i); i++) {
        const OptionInfo *info = options_info(i);
        print_option(arena_format(&arena, "--%s %s", info->name, info->value ? info->value : ""),
                     info->help);
    }
    arena_release(&arena);
}
