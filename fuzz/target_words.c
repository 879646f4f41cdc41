/* Response files and TAILOR_FLAGS. In a response file, `@self` names the file itself. */
#include "cc/invocation.h"
#include "fuzz/promise.h"
#include "fuzz/target.h"
#include "pipeline/options.h"
#include "support/handoff.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>

static void check_same(StringList words, StringList again)
{
    promise(words.count == again.count, "as many words come back");
    for (size_t i = 0; i < words.count; i++)
        promise(strcmp(words.items[i], again.items[i]) == 0, "a word comes back the same");
}

static bool apply(Arena *arena, StringList settings)
{
    Options options = options_default();
    Error error;
    bool ok = true;
    for (size_t i = 0; i < settings.count; i++)
        ok &= options_apply(&options, arena, settings.items[i], &error);
    return ok && options_finish(&options, arena, &error);
}

bool target_response(Arena *arena)
{
    StringList words = {0};
    VECTOR_PUSH(arena, &words, "@" INPUT_PATH);
    Invocation invocation;
    Error error;
    if (!invocation_parse(&invocation, arena, words, &error))
        return false;
    StringList again = {0};
    words_split(arena, words_join(arena, invocation.arguments), &again);
    check_same(invocation.arguments, again);
    return apply(arena, invocation.settings);
}

bool target_settings(Arena *arena)
{
    FileContents text = {0};
    Error error;
    promise(file_read(arena, INPUT_PATH, &text, &error), error.message);
    promise(setenv("TAILOR_FLAGS", text.bytes, 1) == 0, "the environment has room");
    Handoff handoff;
    Handoff again = {0};
    if (!handoff_import(arena, &handoff, &error))
        return false;
    promise(handoff_export(arena, &handoff, &error) && handoff_import(arena, &again, &error),
            error.message);
    check_same(handoff.settings, again.settings);
    return apply(arena, handoff.settings);
}
