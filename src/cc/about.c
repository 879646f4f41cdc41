/* Build systems tell a compiler by its --version and --help, so clang's text comes first, and
 * unchanged. */
#include "cc/about.h"

#include "pipeline/options.h"
#include "support/handoff.h"
#include "support/toolchain.h"

#include <stdio.h>
#include <string.h>

static void print_help(Arena *arena, bool cxx)
{
    const char *name = cxx ? "tailor-c++" : "tailor-cc";
    printf("Usage: %s [CLANG-ARGUMENT...] [-ftailor-FLAG...]\n"
           "\n"
           "Stands in for %s, and optimizes the whole program when it is linked. -Os and -Oz\n"
           "merge similar code for size. -O2 and -O3 merge where it costs no speed, and with a\n"
           "profile specialize hot code. Other levels change nothing.\n"
           "\n"
           "Options:\n"
           "  --help                    show clang's help, then this\n"
           "  --tailor-help             show only this\n"
           "  --version                 show clang's version, then Tailor's\n"
           "  --tailor-archive=EXPORTS  turn objects into an optimized native archive\n"
           "  --tailor-stamp=FILE       rewrite FILE if the flags, profile or plan have changed\n"
           "\n"
           "Flags, which TAILOR_FLAGS may also hold:\n",
           name, cxx ? "clang++" : "clang");
    for (size_t i = 0; options_info(i); i++) {
        const OptionInfo *info = options_info(i);
        const char *value = info->value ? arena_format(arena, "=%s", info->value) : "";
        printf("  %-36s  %s\n", arena_format(arena, FLAG_PREFIX "%s%s", info->name, value),
               info->help);
    }
    const char *sources = cxx ? "*.cpp" : "*.c";
    printf("\n"
           "Examples:\n"
           "  make CC=tailor-cc CXX=tailor-c++ CFLAGS=-Oz CXXFLAGS=-Oz\n"
           "  %s -Oz %s -o app -ftailor-report=app.json\n"
           "  %s -O3 %s -o app -ftailor-generate && ./app typical.txt\n"
           "  %s -O3 %s -o app -ftailor-use=tailor-profile\n",
           name, sources, name, sources, name, sources);
}

/* Captured, so that a short answer leaves in one write and `| head -1` causes no SIGPIPE. */
static bool print_clang_answer(Arena *arena, const char *question, bool cxx)
{
    Toolchain toolchain;
    Error ignored;
    if (!toolchain_locate(&toolchain, arena, &ignored))
        return false;
    const char *command[] = {cxx ? toolchain.clangxx : toolchain.clang, question, NULL};
    const char *answer;
    int status;
    return toolchain_run(arena, command, &answer, &status, &ignored) && status == 0 &&
           fputs(answer, stdout) != EOF;
}

bool about_answer(Arena *arena, StringList words, bool cxx)
{
    const char *question = words.count == 1 ? words.items[0] : "";
    if (strcmp(question, "--tailor-help") == 0) {
        print_help(arena, cxx);
    } else if (strcmp(question, "--help") == 0 && print_clang_answer(arena, question, cxx)) {
        putchar('\n');
        print_help(arena, cxx);
    } else if (strcmp(question, "--version") == 0 && print_clang_answer(arena, question, cxx)) {
        printf("Tailor: %s\n", TAILOR_VERSION);
    } else {
        return false;
    }
    return true;
}
