#include "train/timings.h"

#include "model/features.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/formats.h"
#include "support/input_limits.h"
#include "support/json_file.h"

#include <float.h>
#include <math.h>
#include <string.h>

static uint32_t place_in(const json_t *names, const char *name)
{
    for (uint32_t i = 0; i < json_array_size(names); i++) {
        const char *other = json_string_value(json_array_get(names, i));
        if (other && strcmp(other, name) == 0)
            return i;
    }
    return NO_INDEX;
}

uint32_t timings_find_program(const Timings *timings, const char *name)
{
    for (uint32_t i = 0; i < timings->programs.count; i++)
        if (strcmp(timings->programs.items[i], name) == 0)
            return i;
    return NO_INDEX;
}

static bool is_usable_number(const json_t *json)
{
    return json_is_number(json) && fabs(json_number_value(json)) <= FLT_MAX;
}

static bool add_choice(Timings *timings, Arena *arena, const json_t *names, const uint32_t *places,
                       const json_t *json)
{
    const json_t *values = json_object_get(json, "features");
    if (json_array_size(values) != json_array_size(names))
        return false;
    for (size_t i = 0; i < json_array_size(values); i++)
        if (!is_usable_number(json_array_get(values, i)))
            return false;
    float *row = ARENA_NEW(arena, float, timings->features.count);
    for (size_t i = 0; i < timings->features.count; i++)
        row[i] = (float)json_number_value(json_array_get(values, places[i]));
    VECTOR_PUSH(
        arena, &timings->choices,
        (TimedChoice){
            row, json_number_value(json_array_get(values, place_in(names, FEATURE_WORK))),
            json_number_value(json_array_get(values, place_in(names, FEATURE_LOCAL_GAIN)))});
    return true;
}

static bool add_variant(Timings *timings, Arena *arena, TimedVariant variant, size_t first_choice,
                        const json_t *json)
{
    const json_t *choices = json_object_get(json, "choices");
    const json_t *change = json_object_get(json, "change_percent");
    const json_t *noise = json_object_get(json, "noise_percent");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        const json_t *choice = json_array_get(choices, i);
        uint64_t index = (uint64_t)json_integer_value(choice);
        if (!json_is_integer(choice) || index >= timings->choices.count - first_choice)
            return false;
        VECTOR_PUSH(arena, &variant.choices, (uint32_t)(first_choice + index));
    }
    variant.change_percent = json_number_value(change);
    variant.noise_percent = json_number_value(noise);
    VECTOR_PUSH(arena, &timings->variants, variant);
    return variant.choices.count && is_usable_number(change) && is_usable_number(noise);
}

static bool refuse(const char *path, const char *cause, Error *error)
{
    return error_set(
        error,
        "the timings file '%s' is damaged: %s; remove it, and run `tailor model collect` again",
        path, cause);
}

static bool add_workload(Timings *timings, Arena *arena, const char *path, const json_t *json,
                         Error *error)
{
    const char *program = json_string_value(json_object_get(json, "program"));
    const json_t *names = json_object_get(json, "features");
    const json_t *choices = json_object_get(json, "choices");
    const json_t *variants = json_object_get(json, "variants");
    if (!program || !json_is_array(choices) || !json_is_array(variants))
        return refuse(path, "it needs \"program\", \"choices\" and \"variants\"", error);
    if (!json_array_size(variants))
        return true;
    if (place_in(names, FEATURE_WORK) == NO_INDEX ||
        place_in(names, FEATURE_LOCAL_GAIN) == NO_INDEX)
        return refuse(path, "its \"features\" lack " FEATURE_WORK " or " FEATURE_LOCAL_GAIN, error);
    uint32_t *places = ARENA_NEW(arena, uint32_t, timings->features.count);
    for (size_t i = 0; i < timings->features.count; i++)
        places[i] = place_in(names, timings->features.items[i]);

    if (timings_find_program(timings, program) == NO_INDEX)
        VECTOR_PUSH(arena, &timings->programs, arena_format(arena, "%s", program));
    TimedVariant blank = {.workload = timings->workload_count++,
                          .program = timings_find_program(timings, program)};
    size_t first_choice = timings->choices.count;
    for (size_t i = 0; i < json_array_size(choices); i++)
        if (!add_choice(timings, arena, names, places, json_array_get(choices, i)))
            return refuse(
                path, arena_format(arena, "choice %zu lacks a number for each feature", i), error);
    for (size_t i = 0; i < json_array_size(variants); i++)
        if (!add_variant(timings, arena, blank, first_choice, json_array_get(variants, i)))
            return refuse(path,
                          arena_format(arena, "variant %zu lacks its choices, change or noise", i),
                          error);
    return true;
}

static StringList common_features(Arena *arena, const json_t *files)
{
    StringList common = {0};
    bool is_first = true;
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        const json_t *names = json_object_get(file, "features");
        if (!json_array_size(json_object_get(file, "variants")))
            continue;
        for (size_t j = 0; is_first && j < json_array_size(names); j++)
            if (json_is_string(json_array_get(names, j)))
                VECTOR_PUSH(arena, &common,
                            arena_format(arena, "%s", json_string_value(json_array_get(names, j))));
        is_first = false;
        size_t kept = 0;
        for (size_t j = 0; j < common.count; j++)
            if (place_in(names, common.items[j]) != NO_INDEX)
                common.items[kept++] = common.items[j];
        common.count = kept;
    }
    return common;
}

static bool list_files(Arena *arena, StringList paths, StringList *files, Error *error)
{
    for (size_t i = 0; i < paths.count; i++) {
        StringList inside = {0};
        if (!file_names_folder(paths.items[i]))
            VECTOR_PUSH(arena, files, paths.items[i]);
        else if (!folder_list_files(arena, paths.items[i], &inside, error))
            return false;
        for (size_t j = 0; j < inside.count; j++) {
            const char *extension = strrchr(inside.items[j], '.');
            if (extension && strcmp(extension, ".json") == 0)
                VECTOR_PUSH(arena, files, inside.items[j]);
        }
    }
    return true;
}

static bool add_file(Arena *arena, json_t *files, const char *path, Error *error)
{
    json_t *json = json_file_read(path, "timings", TIMINGS_FORMAT, error);
    if (json_array_size(json_object_get(json, "features")) <= MAX_FEATURES)
        return json_array_append_new(files, json) == 0;
    json_decref(json);
    return refuse(path, arena_format(arena, "it has more than %d features", MAX_FEATURES), error);
}

bool timings_read(Timings *timings, Arena *arena, StringList paths, Error *error)
{
    *timings = (Timings){0};
    StringList names = {0};
    bool ok = list_files(arena, paths, &names, error);
    json_t *files = json_array();
    for (size_t i = 0; ok && i < names.count; i++)
        ok = add_file(arena, files, names.items[i], error);
    timings->features = common_features(arena, files);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = add_workload(timings, arena, names.items[i], json_array_get(files, i), error);
    json_decref(files);
    return ok && (timings->variants.count ||
                  error_set(error, "'%s' holds no timed variant; run `tailor model collect`",
                            paths.items[0]));
}
