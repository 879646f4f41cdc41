#include "cli/build_arguments.h"

#include "support/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Far more than anyone means, and small enough to multiply. */
    LARGEST_NUMBER = 100 * 1000 * 1000,
};

static const BuildOption *find_option(char ***cursor, BuildOptionList options, const char **value)
{
    for (const BuildOption *option = options.items; options.count--; option++)
        if (option->flag ? strcmp(**cursor, option->name) == 0
                         : words_read_option(cursor, option->name, value))
            return option;
    return NULL;
}

static bool store(const BuildOption *option, Arena *arena, const char *value, Error *error)
{
    if (option->flag)
        return *option->flag = true;
    if (option->texts) {
        VECTOR_PUSH(arena, option->texts, value);
        return *value || error_set(error, "%s needs a value", option->name);
    }
    if (option->text) {
        if (!*value || *option->text)
            return error_set(error, "%s needs one value, given once", option->name);
        *option->text = value;
        return true;
    }
    char *end;
    double number = option->count ? (double)strtoull(value, &end, 10) : strtod(value, &end);
    if (!isdigit((unsigned char)*value) || *end || number <= 0 || number > LARGEST_NUMBER)
        return error_set(error, "%s needs %s above 0, not '%s'", option->name,
                         option->count ? "a whole number" : "a number of seconds", value);
    if (option->count)
        *option->count = (size_t)number;
    else
        *option->seconds = number;
    return true;
}

bool build_arguments_parse(BuildRequest *request, Arena *arena, char **words,
                           BuildOptionList options, Error *error)
{
    for (; *words && strcmp(*words, "--") != 0; words++) {
        const char *value = "";
        const BuildOption *option;
        if (words_read_option(&words, "--train", &value)) {
            if (!*value)
                return error_set(error, "--train needs a command");
            VECTOR_PUSH(arena, &request->training, value);
        } else if (words_read_option(&words, "--clean", &value)) {
            if (!*value || request->clean)
                return error_set(error, "--clean needs one command, given once");
            request->clean = value;
        } else if ((option = find_option(&words, options, &value))) {
            if (!store(option, arena, value, error))
                return false;
        } else if (**words == '-') {
            return error_set(error, "unknown option '%s'", *words);
        } else {
            return error_set(error, "unexpected '%s'; quote each CMD, and put -- before the build",
                             *words);
        }
    }
    for (words += *words != NULL; *words; words++)
        VECTOR_PUSH(arena, &request->build, *words);
    if (!request->training.count)
        return error_set(error, "no training command given; add --train CMD");
    if (!request->build.count)
        return error_set(error, "no build command given; add it after --");
    const char *program = request->build.items[0];
    return (*program && *program != '-') ||
           error_set(error,
                     "the build starts with '%s'; if an unset $CC came before that, write cc",
                     program);
}
