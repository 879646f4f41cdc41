#include "cargo/request.h"

#include "cc/profile_flags.h"
#include "support/handoff.h"
#include "support/words.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    CargoRequest *request;
    Arena *arena;
    bool wants_size;
} Parser;

static bool make_absolute(Arena *arena, const char **path, Error *error)
{
    char folder[PATH_MAX];
    if (**path == '/')
        return true;
    if (!getcwd(folder, sizeof folder))
        return error_set(error, "cannot find the working folder: %s", strerror(errno));
    *path = arena_format(arena, "%s/%s", folder, *path);
    return true;
}

static void pass_option(Arena *arena, StringList *words, const char *name, const char *value)
{
    VECTOR_PUSH(arena, words, arena_format(arena, "%s=%s", name, value));
}

/* Returns the name of the option that it read, or NULL. */
static const char *read_option(Parser *parser, char ***cursor, const char **value)
{
    static const char *const SHARED[] = {"--manifest-path", "--config"};
    CargoRequest *request = parser->request;
    if (words_read_option(cursor, "--train", value)) {
        VECTOR_PUSH(parser->arena, &request->training, *value);
        return "--train";
    }
    if (words_read_option(cursor, "--profile", value)) {
        request->base_profile = *value;
        return "--profile";
    }
    if (words_read_option(cursor, "--target-dir", value)) {
        request->target_folder = *value;
        pass_option(parser->arena, &request->for_cargo, "--target-dir", *value);
        return "--target-dir";
    }
    for (size_t i = 0; i < COUNT_OF(SHARED); i++) {
        if (words_read_option(cursor, SHARED[i], value)) {
            pass_option(parser->arena, &request->for_cargo, SHARED[i], *value);
            pass_option(parser->arena, &request->for_metadata, SHARED[i], *value);
            return SHARED[i];
        }
    }
    return NULL;
}

static void read_word(Parser *parser, const char *word)
{
    CargoRequest *request = parser->request;
    if (strcmp(word, "--size") == 0)
        parser->wants_size = true;
    else if (strcmp(word, "--speed") == 0)
        request->for_speed = true;
    else if (strcmp(word, "--release") == 0 || strcmp(word, "-r") == 0)
        request->base_profile = "release";
    else if (!handoff_read_flag(parser->arena, word, &request->settings))
        VECTOR_PUSH(parser->arena, &request->for_cargo, word);
}

/* cargo runs rustc in another folder. */
static bool anchor_paths(Arena *arena, StringList settings, Error *error)
{
    for (size_t i = 0; i < settings.count; i++) {
        const char *report = word_after(settings.items[i], "report=");
        if (!report || !*report)
            continue;
        if (!make_absolute(arena, &report, error))
            return false;
        settings.items[i] = arena_format(arena, "report=%s", report);
    }
    return profile_flags_anchor_paths(arena, settings, error);
}

static bool apply_settings(CargoRequest *request, Arena *arena, Error *error)
{
    if (!anchor_paths(arena, request->settings, error))
        return false;
    for (size_t i = 0; i < request->settings.count; i++) {
        const char *setting = request->settings.items[i];
        Error cause;
        if (!options_apply(&request->options, arena, setting, &cause))
            return error_set(error, FLAG_PREFIX "%s: %s", setting, cause.message);
    }
    return options_finish(&request->options, arena, error);
}

bool cargo_request_parse(CargoRequest *request, Arena *arena, char **words, Error *error)
{
    *request = (CargoRequest){.base_profile = "release", .options = options_default()};
    Parser parser = {request, arena, false};
    if (!handoff_import_settings(arena, &request->settings, error))
        return false;
    for (char **cursor = words; *cursor; cursor++) {
        const char *value;
        const char *option = read_option(&parser, &cursor, &value);
        if (!option)
            read_word(&parser, *cursor);
        else if (!*value)
            return error_set(error, "%s needs a value", option);
    }
    if (!apply_settings(request, arena, error) ||
        (request->target_folder && !make_absolute(arena, &request->target_folder, error)))
        return false;

    bool has_profile = request->options.profile_path || request->options.training_folder;
    if (request->training.count && has_profile)
        return error_set(error, "--train makes its own profile; leave out -ftailor-use, "
                                "-ftailor-plan and -ftailor-generate");
    request->for_speed |= has_profile || request->training.count;
    return !(parser.wants_size && request->for_speed) ||
           error_set(error, "--size goes with neither --speed, --train nor a profile");
}
