/* cargo-tailor: `cargo tailor build`. See environment.h. */
#include "cargo/build.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

static void print_help(void)
{
    puts("Usage: cargo tailor build [--size | --speed | --train CMD...] [-ftailor-SETTING]...\n"
         "                          [CARGO OPTION]...\n"
         "\n"
         "Builds a Rust program with Tailor, into target/tailor. rustc must use Tailor's LLVM.\n"
         "\n"
         "Options:\n"
         "  --size            build a small program (the default)\n"
         "  --train CMD       build a fast one: build, run the shell command CMD, and build again\n"
         "                    with the profile; may be repeated\n"
         "  --speed           build a fast one without training\n"
         "  --profile NAME    start from this cargo profile instead of release\n"
         "  -ftailor-SETTING  as for tailor-cc; use=, plan= and generate imply --speed\n"
         "  --help            show this help\n"
         "  --version         show the versions of Tailor and LLVM\n"
         "Other options go to `cargo build`.\n"
         "\n"
         "Examples:\n"
         "  cargo tailor build\n"
         "  cargo tailor build --train 'target/tailor/app typical.txt'\n"
         "  cargo tailor build --bin app --features simd -ftailor-use=app.profile\n"
         "  cargo tailor build '-ftailor-exclude=*app::crypto::*' -ftailor-report=report.json");
}

static Status refuse(const char *message)
{
    text_print_line(stderr, "tailor: error: %s (see 'cargo tailor --help')", message);
    return STATUS_USAGE;
}

static bool is_either(const char *word, const char *first, const char *second)
{
    return word && (strcmp(word, first) == 0 || strcmp(word, second) == 0);
}

static Status run(Arena *arena, char **words)
{
    /* cargo passes on the name of its subcommand. */
    words += *words && strcmp(*words, "tailor") == 0;
    for (char **cursor = words; *cursor; cursor++) {
        if (is_either(*cursor, "--help", "-h") || strcmp(*words, "help") == 0) {
            print_help();
            return STATUS_DONE;
        }
    }
    if (is_either(*words, "--version", "-V")) {
        printf("cargo-tailor %s (LLVM %d)\n", TAILOR_VERSION, TAILOR_LLVM_MAJOR);
        return STATUS_DONE;
    }
    if (!is_either(*words, "build", "b"))
        return refuse("the command must be `cargo tailor build`");
    CargoRequest request;
    Error error;
    return cargo_request_parse(&request, arena, words + 1, &error) ? cargo_build(arena, &request)
                                                                   : refuse(error.message);
}

int main(int argc, char **argv)
{
    (void)argc;
    Arena arena = {0};
    Status status = run(&arena, argv + 1);
    arena_release(&arena);
    return (int)status;
}
