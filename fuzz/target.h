/* What the fuzzers feed, and the tests replay: one entry point for each kind of input.
 *
 * A target reads a file as the product does, uses what it read, and aborts if a promise is broken.
 * It runs in a folder that prepare.sh has filled.
 */
#ifndef TAILOR_FUZZ_TARGET_H
#define TAILOR_FUZZ_TARGET_H

#include "support/file.h"

/* Where the input lies, alone in its folder. */
#define INPUT_FOLDER "input"
#define INPUT_PATH INPUT_FOLDER "/file.json"

typedef enum {
    SYNTAX_JSON, /* one document, or one on each line */
    SYNTAX_RAW_PROFILE,
    SYNTAX_WORDS,
} Syntax;

typedef struct {
    const char *name;
    Syntax syntax;
    bool (*accepts)(Arena *arena); /* false if the input was refused */
} FuzzTarget;

/* Aborts if there is none of that name. */
const FuzzTarget *target_find(const char *name);
bool target_run(const FuzzTarget *target, const void *bytes, size_t size);

bool target_profile(Arena *arena);
bool target_specialize(Arena *arena);
bool target_plan(Arena *arena);
bool target_model(Arena *arena);
bool target_timings(Arena *arena);
bool target_report(Arena *arena);
bool target_estimate(Arena *arena);
bool target_response(Arena *arena);
bool target_settings(Arena *arena);

#endif
