#include "tune/timings_file.h"

#include "support/file.h"
#include "support/formats.h"
#include "support/json_file.h"
#include "support/json_text.h"
#include "tune/choices.h"
#include "tune/state_json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    /* More than a timing has, and it keeps the shipped data small. */
    DIGITS = 4,
    LARGEST_EXACT_NUMBER = 9999,
    LINE_FLAGS = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS),
};

static json_t *list_at(const TimingsFile *file, const char *key)
{
    return json_object_get(file->json, key);
}

bool timings_file_open(TimingsFile *file, const char *path, Error *error)
{
    *file = (TimingsFile){.path = path};
    if (access(path, F_OK) != 0) {
        file->json = json_pack("{sisssnsns[]s[]s[]}", "format", TIMINGS_FORMAT, "kind", "timings",
                               "program", "workload", "features", "choices", "variants");
        return true;
    }
    file->json = json_file_read(path, "timings", TIMINGS_FORMAT, error);
    return file->json &&
           ((json_is_array(list_at(file, "features")) && json_is_array(list_at(file, "choices")) &&
             json_is_array(list_at(file, "variants"))) ||
            error_set(error,
                      "'%s' lacks \"features\", \"choices\" or \"variants\"; remove it, or "
                      "collect into another file",
                      path));
}

bool timings_file_name(TimingsFile *file, const char *key, const char *given, const char *fallback,
                       Error *error)
{
    const char *own = json_string_value(json_object_get(file->json, key));
    if (own && given && strcmp(own, given) != 0)
        return error_set(error, "'%s' holds timings of the %s '%s'; collect into another file",
                         file->path, key, own);
    if (!own && (given || fallback))
        json_object_set_new(file->json, key, json_text(given ? given : fallback));
    return true;
}

static json_t *feature_names(const Choice *choice)
{
    json_t *names = json_array();
    json_t *features = json_object_get(choice->json, "features");
    for (void *at = json_object_iter(features); at; at = json_object_iter_next(features, at))
        json_array_append_new(names, json_string(json_object_iter_key(at)));
    return names;
}

static json_t *choice_json(const Choice *choice)
{
    json_t *numbers = json_array();
    json_t *features = json_object_get(choice->json, "features");
    for (void *at = json_object_iter(features); at; at = json_object_iter_next(features, at)) {
        double number = json_number_value(json_object_iter_value(at));
        bool is_whole = number == floor(number) && fabs(number) <= LARGEST_EXACT_NUMBER;
        json_array_append_new(numbers,
                              is_whole ? json_integer((json_int_t)number) : json_real(number));
    }
    json_t *entry = json_object_get(choice->json, "entry");
    return json_pack("{sO?sO?sO?so}", "function", json_object_get(entry, "function"), "kind",
                     json_object_get(entry, "kind"), "site", json_object_get(entry, "site"),
                     "features", numbers);
}

/* Equal once rounded, as the file has them. */
static bool is_same_line(const json_t *a, const json_t *b)
{
    if (!json_equal(json_object_get(a, "function"), json_object_get(b, "function")))
        return false;
    char *a_line = json_dumps(a, LINE_FLAGS);
    char *b_line = json_dumps(b, LINE_FLAGS);
    bool same = a_line && b_line && strcmp(a_line, b_line) == 0;
    free(a_line);
    free(b_line);
    return same;
}

/* For each of the file's choices, the workspace's or NO_INDEX. */
static IndexList match_choices(TimingsFile *file, const Workspace *workspace)
{
    const json_t *lines = list_at(file, "choices");
    IndexList matches = {0};
    for (size_t i = 0; i < json_array_size(lines); i++)
        VECTOR_PUSH(&file->arena, &matches, NO_INDEX);
    file->places = ARENA_NEW(&file->arena, uint32_t, workspace->choices.count);
    for (uint32_t choice = 0; choice < workspace->choices.count; choice++) {
        json_t *json = choice_json(&workspace->choices.items[choice]);
        file->places[choice] = NO_INDEX;
        for (uint32_t i = 0; i < matches.count && file->places[choice] == NO_INDEX; i++) {
            if (matches.items[i] == NO_INDEX && is_same_line(json, json_array_get(lines, i))) {
                matches.items[i] = choice;
                file->places[choice] = i;
            }
        }
        json_decref(json);
    }
    return matches;
}

bool timings_file_match(TimingsFile *file, const Workspace *workspace, Error *error)
{
    if (!workspace->choices.count)
        return true;
    json_t *names = feature_names(&workspace->choices.items[0]);
    bool fits =
        !json_array_size(list_at(file, "choices")) || json_equal(names, list_at(file, "features"));
    json_object_set_new(file->json, "features", names);
    if (!fits)
        return error_set(error,
                         "'%s' has the features of another version of Tailor; remove it, or "
                         "collect into another file",
                         file->path);
    IndexList matches = match_choices(file, workspace);
    for (size_t i = 0; i < timings_file_count(file); i++) {
        const json_t *variant = json_array_get(list_at(file, "variants"), i);
        IndexList places;
        if (!state_json_read_indices(&file->arena, json_object_get(variant, "choices"),
                                     matches.count, &places))
            return error_set(error, "variant %zu of '%s' names no choices of that file; remove it",
                             i + 1, file->path);
        IndexList choices = {0};
        for (size_t j = 0; j < places.count; j++)
            choices_insert(&file->arena, &choices, matches.items[places.items[j]]);
        map_put(&file->arena, &file->recorded, variant_key(choices), 0);
    }
    return true;
}

bool timings_file_has(const TimingsFile *file, IndexList choices)
{
    return map_get(&file->recorded, variant_key(choices)) != NO_INDEX;
}

void timings_file_add(TimingsFile *file, const Workspace *workspace, const Variant *variant)
{
    json_t *lines = list_at(file, "choices");
    IndexList places = {0};
    for (size_t i = 0; i < variant->choices.count; i++) {
        uint32_t choice = variant->choices.items[i];
        if (file->places[choice] == NO_INDEX) {
            file->places[choice] = (uint32_t)json_array_size(lines);
            json_array_append_new(lines, choice_json(&workspace->choices.items[choice]));
        }
        choices_insert(&file->arena, &places, file->places[choice]);
    }
    const TimeChange *change = &variant->change;
    json_array_append_new(list_at(file, "variants"),
                          json_pack("{sosfsfsI}", "choices", state_json_indices(places),
                                    "change_percent", change->change_percent, "noise_percent",
                                    change->noise_percent, "pairs", (json_int_t)change->pairs));
    map_put(&file->arena, &file->recorded, variant_key(variant->choices), 0);
}

size_t timings_file_count(const TimingsFile *file)
{
    return json_array_size(list_at(file, "variants"));
}

/* Each choice and variant has a line of its own, so that versions of the file compare well. */
static void print_field(FILE *stream, const char *key, const json_t *value)
{
    json_t *name = json_string(key);
    json_dumpf(name, stream, LINE_FLAGS);
    json_decref(name);
    fputc(':', stream);
    if (!json_is_object(json_array_get(value, 0))) {
        json_dumpf(value, stream, LINE_FLAGS);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fputs(i ? ",\n" : "[\n", stream);
        json_dumpf(json_array_get(value, i), stream, LINE_FLAGS);
    }
    fputs("\n]", stream);
}

bool timings_file_save(const TimingsFile *file, Error *error)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return error_set(error, "cannot write '%s': out of memory", file->path);
    const char *separator = "{\n";
    for (void *at = json_object_iter(file->json); at; at = json_object_iter_next(file->json, at)) {
        fputs(separator, stream);
        print_field(stream, json_object_iter_key(at), json_object_iter_value(at));
        separator = ",\n";
    }
    fputs("\n}\n", stream);
    bool ok = fclose(stream) == 0
                  ? file_write(file->path, text, size, error)
                  : error_set(error, "cannot write '%s': out of memory", file->path);
    free(text);
    return ok;
}

void timings_file_release(TimingsFile *file)
{
    json_decref(file->json);
    arena_release(&file->arena);
}
