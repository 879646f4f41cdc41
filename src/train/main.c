/* `tailor model train` and `evaluate`. They are a program of their own, so that nothing else loads
 * XGBoost. src/cli/model.c has their help.
 */
#include "cli/message.h"
#include "model/trees.h"
#include "support/file.h"
#include "support/json_file.h"
#include "support/text.h"
#include "support/words.h"
#include "train/evaluation.h"
#include "train/learn.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    bool trains;
    StringList data;
    const char *output;
    const char *without;
    bool json;
} Arguments;

static bool store(const char *option, const char *value, const char **place, Error *error)
{
    if (*place)
        return error_set(error, "%s is given twice", option);
    *place = value;
    return *value || error_set(error, "%s needs a value", option);
}

static bool parse(Arguments *arguments, Arena *arena, char **words, Error *error)
{
    arguments->trains = *words && strcmp(*words, "train") == 0;
    bool only_data = false;
    for (words += *words != NULL; *words; words++) {
        bool ok = true;
        const char *value;
        if (only_data || **words != '-')
            VECTOR_PUSH(arena, &arguments->data, *words);
        else if (strcmp(*words, "--") == 0)
            only_data = true;
        else if (arguments->trains && words_read_option(&words, "-o", &value))
            ok = store("-o", value, &arguments->output, error);
        else if (arguments->trains && words_read_option(&words, "--without", &value))
            ok = store("--without", value, &arguments->without, error);
        else if (!arguments->trains && strcmp(*words, "--json") == 0)
            arguments->json = true;
        else
            ok = error_set(error, "unknown option '%s'", *words);
        if (!ok)
            return false;
    }
    if (!arguments->data.count)
        return error_set(error,
                         "no timings given; name files or folders from `tailor model collect`");
    return !arguments->trains || arguments->output ||
           error_set(error, "no output given; add -o MODEL");
}

static bool train(Arena *arena, const Timings *timings, const Arguments *arguments, Error *error)
{
    uint32_t left_out =
        arguments->without ? timings_find_program(timings, arguments->without) : NO_INDEX;
    if (arguments->without && left_out == NO_INDEX)
        message_warning(arena_format(arena, "the timings have no program '%s', so none is left out",
                                     arguments->without));
    IndexList variants = {0};
    for (uint32_t i = 0; i < timings->variants.count; i++)
        if (timings->variants.items[i].program != left_out)
            VECTOR_PUSH(arena, &variants, i);
    ExampleList examples = examples_of(arena, timings, variants);
    Learned learned = {0};
    bool ok = file_check_writable(arguments->output, error) &&
              learn(arena, timings, examples, LEARNER_BOOSTING, &learned, error) &&
              json_file_write(arguments->output, learned.json,
                              JSON_COMPACT | JSON_REAL_PRECISION(MODEL_DIGITS), error);
    json_decref(learned.json);
    if (ok)
        text_print_line(stderr,
                        "tailor: wrote %s, trained on %zu variant%s of %zu specialization%s",
                        arguments->output, variants.count, message_plural(variants.count),
                        examples.count, message_plural(examples.count));
    return ok;
}

static bool run(Arena *arena, const Arguments *arguments, Error *error)
{
    Timings timings;
    if (!timings_read(&timings, arena, arguments->data, error))
        return false;
    if (arguments->trains)
        return train(arena, &timings, arguments, error);
    return evaluation_print(&timings, arguments->json, error) &&
           (fflush(stdout) == 0 ||
            error_set(error, "cannot write to standard output: %s", strerror(errno)));
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Arguments arguments = {0};
    Error error;
    Status status = STATUS_DONE;
    if (!parse(&arguments, &arena, argv + MIN(argc, 1), &error))
        status = message_usage(&(Command){.name = "model"}, "%s", error.message);
    else if (!run(&arena, &arguments, &error))
        status = message_failure(&error);
    arena_release(&arena);
    return (int)status;
}
