/* `tailor build`: its command line. */
#include "cli/build_arguments.h"
#include "cli/message.h"

#include <stdio.h>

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

static Status run(char **words)
{
    Arena arena = {0};
    BuildRequest request = {0};
    Error error;
    Status status = build_arguments_parse(&request, &arena, words, (BuildOptionList){0}, &error)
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
