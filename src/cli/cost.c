/* `tailor cost`: what a program costs to run, without running it. */
#include "cli/command.h"
#include "cli/cost_diff.h"
#include "cli/cost_graph.h"
#include "cli/cost_json.h"
#include "cli/cost_program.h"
#include "cli/cost_table.h"
#include "cli/message.h"
#include "support/file.h"

#include <stdlib.h>
#include <string.h>

static void print_help(void)
{
    CostSettings defaults = cost_default_settings();
    printf(
        "Usage: tailor cost IN... [OPTION...] [COMPILER-FLAG...]\n"
        "       tailor cost diff OLD NEW [--fail-above PERCENT] [OPTION...]\n"
        "\n"
        "Estimates what a program costs to run, and ranks its functions and loops. Costs are\n"
        "relative: they are neither cycles nor seconds. The inputs are linked. Each is bitcode,\n"
        "textual IR (- is standard input), an LTO object or archive, or C or C++ source.\n"
        "`diff` says which functions got dearer, and why; either side may be a saved --json.\n"
        "\n"
        "Output:\n"
        "  --top N|all            how many functions and loops to show; 20 by default\n"
        "  --json                 everything, as JSON\n"
        "  --cfg FUNCTION         a Graphviz heat map of one function\n"
        "  --call-graph           a Graphviz heat map of the calls\n"
        "  -o OUT                 write there instead of to standard output\n"
        "  --fail-above PERCENT   diff: exit with status 1 if the total grows by more\n"
        "\n"
        "Estimate:\n"
        "  --method M             default, one-pure or BP+LF+GF\n"
        "  --list-methods         name every method\n"
        "  --price P              of an instruction: code-size, latency or throughput\n"
        "  --profile PATH         real counts: a Tailor profile, a folder of them, or .profdata\n"
        "  --ignore-profile       guess even where the IR has counts\n"
        "  --entry FUNCTION       where a run starts; repeatable; inferred by default\n"
        "  --unknown-trips N      iterations of a loop whose count is unknown; %g by default\n"
        "  --recursion-factor N   the most that recursion multiplies calls; %g by default\n"
        "  --external-call N      the cost of a call to an unknown function; %g by default\n"
        "\n"
        "Sources are compiled with -O2. Other flags with one dash go to the compiler, and so do\n"
        "the words of --cflags 'FLAGS'.\n"
        "\n"
        "Examples:\n"
        "  tailor cost -Iinclude -DNDEBUG src/*.c\n"
        "  tailor cost main.o libapp.a --cfg parse | dot -Tsvg > parse.svg\n"
        "  tailor cost *.o --json -o baseline.json\n"
        "  tailor cost diff baseline.json *.o --fail-above 5\n",
        defaults.unknown_trips, defaults.recursion_factor, defaults.external_call);
}

static void print_methods(FILE *stream, Arena *arena)
{
    StringList names = cost_method_names(arena);
    for (size_t i = 0; i < names.count; i++)
        fprintf(stream, "%s\n", names.items[i]);
}

static void print_view(FILE *stream, Arena *arena, const CostProgram *program,
                       const CostArguments *arguments)
{
    if (arguments->view == VIEW_CFG) {
        cost_graph_print_cfg(stream, program->chosen);
        return;
    }
    Digest digest = digest_create(arena, &program->estimate, &arguments->settings);
    if (arguments->view == VIEW_JSON)
        cost_json_print(stream, &digest);
    else if (arguments->view == VIEW_CALL_GRAPH)
        cost_graph_print_calls(stream, &digest, arguments->top);
    else
        cost_table_print(stream, &digest, arguments->top);
}

static Status show(FILE *stream, Arena *arena, const CostArguments *arguments)
{
    if (arguments->view == VIEW_METHODS) {
        print_methods(stream, arena);
        return STATUS_DONE;
    }
    CostProgram program;
    Error error;
    bool ok = cost_program_create(&program, arguments->inputs, arguments, &error);
    if (ok)
        print_view(stream, arena, &program, arguments);
    cost_program_destroy(&program);
    return ok ? STATUS_DONE : message_failure(&error);
}

static Status perform(FILE *stream, Arena *arena, const CostArguments *arguments)
{
    return arguments->compares ? cost_diff_run(stream, arena, arguments)
                               : show(stream, arena, arguments);
}

/* Nothing is printed before a failure, so an empty result leaves the file as it was. */
static Status perform_into_file(Arena *arena, const CostArguments *arguments)
{
    Error error;
    if (!file_check_writable(arguments->output, &error))
        return message_failure(&error);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        abort(); /* out of memory, as in an arena */
    Status status = perform(stream, arena, arguments);
    if (fclose(stream) != 0)
        abort();
    if (size && !file_write(arguments->output, text, size, &error))
        status = message_failure(&error);
    free(text);
    return status;
}

static Status run(char **words)
{
    Arena arena = {0};
    CostArguments arguments;
    Error error;
    Status status;
    if (!cost_arguments_parse(&arguments, &arena, words, cost_default_settings(), &error))
        status = message_usage(&COST_COMMAND, "%s", error.message);
    else if (strcmp(arguments.output, "-") == 0)
        status = perform(stdout, &arena, &arguments);
    else
        status = perform_into_file(&arena, &arguments);
    arena_release(&arena);
    return status;
}

const Command COST_COMMAND = {
    .name = "cost",
    .summary = "estimate what code costs to run, or compare two versions",
    .print_help = print_help,
    .run = run,
};
