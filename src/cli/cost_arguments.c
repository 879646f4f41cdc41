#include "cli/cost_arguments.h"

#include "cc/clang_flags.h"
#include "cli/cost_source.h"
#include "support/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_TOP = 20,
};

/* Far beyond any sensible value, and far from overflow. */
static const double LARGEST_NUMBER = 1e9;

typedef struct {
    CostArguments *arguments;
    Arena *arena;
    Error *error;
    char **words;       /* at the last one that was used */
    const char *option; /* that `takes` last accepted, */
    const char *value;  /* and its value, which is empty if missing */
    StringList entries;
} Parser;

static bool is(const Parser *parser, const char *option)
{
    return strcmp(*parser->words, option) == 0;
}

static bool takes(Parser *parser, const char *option)
{
    if (!words_read_option(&parser->words, option, &parser->value))
        return false;
    parser->option = option;
    return true;
}

static bool has_value(const Parser *parser)
{
    return *parser->value || error_set(parser->error, "%s needs a value", parser->option);
}

static bool set_text(const Parser *parser, const char **text)
{
    if (*text)
        return error_set(parser->error, "%s is given twice", parser->option);
    *text = parser->value;
    return has_value(parser);
}

static bool set_number(const Parser *parser, double *number, double least, const char *unit)
{
    char *end;
    *number = strtod(parser->value, &end);
    if (end != parser->value && (!*end || strcmp(end, unit) == 0) && *number >= least &&
        *number <= LARGEST_NUMBER)
        return true;
    return error_set(parser->error, "%s needs a number from %g to %.0f, not '%s'", parser->option,
                     least, LARGEST_NUMBER, parser->value);
}

static bool set_top(const Parser *parser)
{
    double top = LARGEST_NUMBER;
    if (strcmp(parser->value, "all") != 0 && !set_number(parser, &top, 1, ""))
        return false;
    parser->arguments->top = (size_t)top;
    return true;
}

static bool set_view(const Parser *parser, CostView view)
{
    CostArguments *arguments = parser->arguments;
    if (arguments->view != VIEW_TABLE && arguments->view != view)
        return error_set(parser->error,
                         "give only one of --json, --cfg, --call-graph and --list-methods");
    arguments->view = view;
    return true;
}

static bool add_compiler_flag(Parser *parser)
{
    StringList *flags = &parser->arguments->compiler_flags;
    const char *flag = *parser->words;
    VECTOR_PUSH(parser->arena, flags, flag);
    if (!clang_flag_takes_value(flag))
        return true;
    if (!parser->words[1])
        return error_set(parser->error, "%s needs a value", flag);
    VECTOR_PUSH(parser->arena, flags, *++parser->words);
    return true;
}

static bool parse_option(Parser *parser)
{
    CostArguments *arguments = parser->arguments;
    CostSettings *settings = &arguments->settings;
    if (is(parser, "--json"))
        return set_view(parser, VIEW_JSON);
    if (!arguments->compares && is(parser, "--list-methods"))
        return set_view(parser, VIEW_METHODS);
    if (!arguments->compares && is(parser, "--call-graph"))
        return set_view(parser, VIEW_CALL_GRAPH);
    if (!arguments->compares && takes(parser, "--cfg"))
        return set_view(parser, VIEW_CFG) && set_text(parser, &arguments->cfg_function);
    if (arguments->compares && takes(parser, "--fail-above"))
        return set_number(parser, &arguments->fail_above_percent, 0, "%");
    if (takes(parser, "-o"))
        return set_text(parser, &arguments->output);
    if (takes(parser, "--top"))
        return set_top(parser);
    if (takes(parser, "--profile"))
        return set_text(parser, &arguments->profile);
    if (takes(parser, "--method"))
        return has_value(parser) && cost_parse_method(settings, parser->value, parser->error);
    if (takes(parser, "--price"))
        return has_value(parser) && cost_parse_price(settings, parser->value, parser->error);
    if (takes(parser, "--unknown-trips"))
        return set_number(parser, &settings->unknown_trips, 1, "");
    if (takes(parser, "--recursion-factor"))
        return set_number(parser, &settings->recursion_factor, 1, "");
    if (takes(parser, "--external-call"))
        return set_number(parser, &settings->external_call, 0, "");
    if (takes(parser, "--entry")) {
        VECTOR_PUSH(parser->arena, &parser->entries, parser->value);
        settings->entries = parser->entries;
        return has_value(parser);
    }
    if (is(parser, "--ignore-profile")) {
        settings->ignore_profile = true;
        return true;
    }
    if (takes(parser, "--cflags")) {
        words_split(parser->arena, parser->value, &arguments->compiler_flags);
        return true;
    }
    if (word_after(*parser->words, "--"))
        return error_set(parser->error, "unknown option '%s'", *parser->words);
    return add_compiler_flag(parser);
}

static bool has_source(StringList inputs)
{
    for (size_t i = 0; i < inputs.count; i++)
        if (cost_source_recognize(inputs.items[i]))
            return true;
    return false;
}

static bool check(const CostArguments *arguments, Error *error)
{
    if (arguments->compiler_flags.count && !has_source(arguments->inputs))
        return error_set(error, "unknown option '%s'; compiler flags need a C or C++ input",
                         arguments->compiler_flags.items[0]);
    if (arguments->profile && arguments->settings.ignore_profile)
        return error_set(error, "--profile and --ignore-profile contradict each other");
    if (arguments->compares && arguments->inputs.count < 2)
        return error_set(error, "diff needs two inputs, OLD and NEW");
    return arguments->inputs.count || arguments->view == VIEW_METHODS ||
           error_set(error, "no input file given");
}

bool cost_arguments_parse(CostArguments *arguments, Arena *arena, char **words,
                          CostSettings settings, Error *error)
{
    bool compares = *words && strcmp(*words, "diff") == 0;
    *arguments = (CostArguments){.words = words,
                                 .compares = compares,
                                 .top = DEFAULT_TOP,
                                 .fail_above_percent = INFINITY,
                                 .settings = settings};
    Parser parser = {
        .arguments = arguments, .arena = arena, .error = error, .words = words + compares};
    for (bool only_inputs = false; *parser.words; parser.words++) {
        if (only_inputs || **parser.words != '-' || is(&parser, "-"))
            VECTOR_PUSH(arena, &arguments->inputs, *parser.words);
        else if (is(&parser, "--"))
            only_inputs = true;
        else if (!parse_option(&parser))
            return false;
    }
    if (!arguments->output)
        arguments->output = "-";
    return check(arguments, error);
}
