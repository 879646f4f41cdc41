/* `tailor build`: its command line. */
#include "cli/build_steps.h"
#include "cli/message.h"
#include "support/words.h"

#include <stdio.h>
#include <string.h>

static void print_help(void)
{
    puts("Usage: tailor build --train CMD [--train CMD]... [--clean CMD] -- BUILD...\n"
         "\n"
         "Runs BUILD for training, runs each CMD, and runs BUILD again with the profile. Sets CC\n"
         "and CXX; BUILD must compile with -O2 or -O3. More flags can be given in TAILOR_FLAGS.\n"
         "\n"
         "Options:\n"
         "  --train CMD   a shell command that gives the program typical work\n"
         "  --clean CMD   a shell command to run before each of the two builds\n"
         "\n"
         "Examples:\n"
         "  tailor build --train './app typical.txt' -- cc -O3 app.c -o app\n"
         "  tailor build --train 'make check' --clean 'make clean' -- make -j8 CFLAGS=-O3\n"
         "  tailor build --train out/app -- \\\n"
         "      'cmake -B out -DCMAKE_BUILD_TYPE=Release && cmake --build out'");
}

/* Reads `NAME VALUE` or `NAME=VALUE`, and leaves `*cursor` on the last word that it used. */
static bool read_option(char ***cursor, const char *name, const char **value)
{
    const char *rest = word_after(**cursor, name);
    if (!rest || (*rest && *rest != '='))
        return false;
    if (*rest)
        *value = rest + 1;
    else
        *value = (*cursor)[1] && strcmp((*cursor)[1], "--") != 0 ? *++*cursor : "";
    return true;
}

static bool parse(BuildRequest *request, Arena *arena, char **words, Error *error)
{
    for (; *words && strcmp(*words, "--") != 0; words++) {
        const char *value;
        if (read_option(&words, "--train", &value)) {
            if (!*value)
                return error_set(error, "--train needs a command");
            VECTOR_PUSH(arena, &request->training, value);
        } else if (read_option(&words, "--clean", &value)) {
            if (!*value || request->clean)
                return error_set(error, "--clean needs one command, given once");
            request->clean = value;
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

static Status run(char **words)
{
    Arena arena = {0};
    BuildRequest request = {0};
    Error error;
    Status status = parse(&request, &arena, words, &error)
                        ? build_steps_run(&request)
                        : message_usage(&BUILD_COMMAND, "%s", error.message);
    arena_release(&arena);
    return status;
}

const Command BUILD_COMMAND = {
    .name = "build",
    .summary = "build, train, and build again with the profile",
    .print_help = print_help,
    .run = run,
};
