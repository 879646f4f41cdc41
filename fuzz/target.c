#include "fuzz/target.h"

#include "fuzz/promise.h"

#include <string.h>

static const FuzzTarget TARGETS[] = {
    {"profile", SYNTAX_JSON, target_profile},       {"raw", SYNTAX_RAW_PROFILE, target_profile},
    {"specialize", SYNTAX_JSON, target_specialize}, {"plan", SYNTAX_JSON, target_plan},
    {"model", SYNTAX_JSON, target_model},           {"timings", SYNTAX_JSON, target_timings},
    {"report", SYNTAX_JSON, target_report},         {"estimate", SYNTAX_JSON, target_estimate},
    {"response", SYNTAX_WORDS, target_response},    {"settings", SYNTAX_WORDS, target_settings},
};

const FuzzTarget *target_find(const char *name)
{
    const FuzzTarget *found = NULL;
    for (size_t i = 0; name && i < COUNT_OF(TARGETS); i++)
        if (strcmp(TARGETS[i].name, name) == 0)
            found = &TARGETS[i];
    promise(found != NULL, "the target has a known name");
    return found;
}

bool target_run(const FuzzTarget *target, const void *bytes, size_t size)
{
    Arena arena = {0};
    char *copy = arena_copy(&arena, bytes, size, 1);
    /* Words can name files, which must be none of the machine's. */
    for (size_t i = 0; target->syntax == SYNTAX_WORDS && i < size; i++)
        if (copy[i] == '/')
            copy[i] = '_';
    /* Not file_write, which waits for the disk. */
    FILE *file = fopen(INPUT_PATH, "w");
    promise(file && fwrite(copy, 1, size, file) == size && fclose(file) == 0,
            "the folder was prepared");
    bool accepted = target->accepts(&arena);
    arena_release(&arena);
    return accepted;
}
