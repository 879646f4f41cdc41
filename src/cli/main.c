/* The `tailor` program: finds the subcommand and runs it. */
#include "cli/command.h"
#include "cli/message.h"
#include "support/arena.h"

#include <errno.h>
#include <llvm-c/Core.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Command *const COMMANDS[] = {
    &BUILD_COMMAND,      &TUNE_COMMAND,       &TUNE_TRIAL_COMMAND, &MERGE_COMMAND,
    &INSTRUMENT_COMMAND, &SPECIALIZE_COMMAND, &PROFILE_COMMAND,    &REPORT_COMMAND,
    &COST_COMMAND,       &MODEL_COMMAND,      &DOCTOR_COMMAND,
};

static void print_help(void)
{
    puts("Usage: tailor COMMAND [ARGUMENT...]\n"
         "\n"
         "Tailor makes programs faster by specializing hot code on the values that it sees, and\n"
         "smaller by merging similar functions.\n"
         "\n"
         "Commands:");
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (COMMANDS[i]->summary)
            printf("  %-12s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    puts("\n"
         "Options:\n"
         "  --help      show this help, or after a command, its help\n"
         "  --version   show the versions of Tailor and LLVM\n"
         "\n"
         "Examples:\n"
         "  tailor doctor\n"
         "  tailor build --train './app typical.txt' -- make CFLAGS=-O3\n"
         "  tailor merge a.bc b.bc -o merged.bc\n"
         "  tailor cost -O2 main.c util.c\n"
         "  make CC=tailor-cc CXX=tailor-c++ CFLAGS=-Oz CXXFLAGS=-Oz\n"
         "\n"
         "Exit status: 0 done, 1 bad input or a failed step, 2 wrong usage.");
}

static void print_version(void)
{
    unsigned major;
    unsigned minor;
    unsigned patch;
    LLVMGetVersion(&major, &minor, &patch);
    printf("tailor %s (LLVM %u.%u.%u)\n", TAILOR_VERSION, major, minor, patch);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_version(const char *word)
{
    return strcmp(word, "--version") == 0;
}

static bool asks(char **words, bool (*is_question)(const char *))
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_question(*words))
            return true;
    return false;
}

static Status dispatch(char **words)
{
    if (!*words)
        return message_usage(NULL, "no command given");
    if (is_version(*words)) {
        print_version();
        return STATUS_DONE;
    }
    bool help = is_help(*words) || strcmp(*words, "help") == 0;
    if (help && !*++words) {
        print_help();
        return STATUS_DONE;
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(*words, COMMANDS[i]->name) != 0)
            continue;
        const Command *command = COMMANDS[i];
        if (command->nested && words[1] &&
            strcmp(words[1], strchr(command->nested->name, ' ') + 1) == 0) {
            command = command->nested;
            words++;
        }
        if (help || asks(words + 1, is_help))
            command->print_help();
        else if (asks(words + 1, is_version))
            print_version();
        else
            return command->run(words + 1);
        return STATUS_DONE;
    }
    return message_usage(NULL, "unknown %s '%s'", **words == '-' ? "option" : "command", *words);
}

int main(int argc, char **argv)
{
    /* Past a file size limit, a write then fails cleanly instead of killing the process. */
    signal(SIGXFSZ, SIG_IGN);
    Status status = dispatch(argv + MIN(argc, 1));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        Error error;
        error_set(&error, "cannot write to standard output: %s", strerror(errno));
        status = message_failure(&error);
    }
    return (int)status;
}
