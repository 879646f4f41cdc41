#include "support/handoff.h"

#include "support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

static const char PUBLIC_VARIABLE[] = "TAILOR_FLAGS";
static const char PRIVATE_VARIABLE[] = "TAILOR_HANDOFF";

static const struct {
    const char *prefix;
    size_t offset;
} TEXTS[] = {
    {"receipt=", offsetof(Handoff, receipt)}, {"linker=", offsetof(Handoff, linker)},
    {"survey=", offsetof(Handoff, survey)},   {"jobs=", offsetof(Handoff, jobs)},
    {"job=", offsetof(Handoff, job)},         {"cache=", offsetof(Handoff, cache)},
    {"salt=", offsetof(Handoff, salt)},       {"wrapper=", offsetof(Handoff, wrapper)},
};

static StringList read_variable(Arena *arena, const char *name)
{
    StringList words = {0};
    const char *text = getenv(name);
    if (text)
        words_split(arena, text, &words);
    return words;
}

static StringList with_prefix(Arena *arena, StringList words, const char *prefix)
{
    StringList rests = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *rest = word_after(words.items[i], prefix);
        if (rest)
            VECTOR_PUSH(arena, &rests, rest);
    }
    return rests;
}

static void add_prefixed(Arena *arena, StringList *words, const char *prefix, StringList rests)
{
    for (size_t i = 0; i < rests.count; i++)
        VECTOR_PUSH(arena, words, arena_format(arena, "%s%s", prefix, rests.items[i]));
}

bool handoff_read_flag(Arena *arena, const char *word, StringList *settings)
{
    const char *setting = word_after(word, FLAG_PREFIX);
    if (setting)
        VECTOR_PUSH(arena, settings, setting);
    return setting != NULL;
}

bool handoff_import_settings(Arena *arena, StringList *settings, Error *error)
{
    StringList flags = read_variable(arena, PUBLIC_VARIABLE);
    for (size_t i = 0; i < flags.count; i++)
        if (!handoff_read_flag(arena, flags.items[i], settings))
            return error_set(error, "%s holds '%s', but takes only flags that start with %s",
                             PUBLIC_VARIABLE, flags.items[i], FLAG_PREFIX);
    return true;
}

bool handoff_import(Arena *arena, Handoff *handoff, Error *error)
{
    StringList words = read_variable(arena, PRIVATE_VARIABLE);
    *handoff = (Handoff){
        .recorded = with_prefix(arena, words, "record="),
        .implied = with_prefix(arena, words, "imply="),
        .deferred = with_prefix(arena, words, "defer="),
        .placed = with_prefix(arena, words, "place="),
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        StringList found = with_prefix(arena, words, TEXTS[i].prefix);
        *(const char **)((char *)handoff + TEXTS[i].offset) = found.count ? found.items[0] : NULL;
    }
    return handoff_import_settings(arena, &handoff->settings, error);
}

bool handoff_export(Arena *arena, const Handoff *handoff, Error *error)
{
    StringList flags = {0};
    add_prefixed(arena, &flags, FLAG_PREFIX, handoff->settings);

    StringList words = {0};
    add_prefixed(arena, &words, "record=", handoff->recorded);
    add_prefixed(arena, &words, "imply=", handoff->implied);
    add_prefixed(arena, &words, "defer=", handoff->deferred);
    add_prefixed(arena, &words, "place=", handoff->placed);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        const char *text = *(const char *const *)((const char *)handoff + TEXTS[i].offset);
        if (text)
            VECTOR_PUSH(arena, &words, arena_format(arena, "%s%s", TEXTS[i].prefix, text));
    }

    if (setenv(PUBLIC_VARIABLE, words_join(arena, flags), 1) != 0 ||
        setenv(PRIVATE_VARIABLE, words_join(arena, words), 1) != 0)
        return error_set(error, "cannot set the environment: %s", strerror(errno));
    return true;
}

const char *handoff_settings_variable(Arena *arena, StringList settings)
{
    StringList flags = {0};
    add_prefixed(arena, &flags, FLAG_PREFIX, settings);
    return arena_format(arena, "%s=%s", PUBLIC_VARIABLE, words_join(arena, flags));
}

bool handoff_sign_receipt(const Handoff *handoff, const char *line, Error *error)
{
    if (!handoff->receipt)
        return true;
    int file = open(handoff->receipt, O_WRONLY | O_APPEND | O_CLOEXEC);
    /* One call, so that the lines of two threads do not mix. */
    struct iovec pieces[] = {{(char *)line, strlen(line)}, {(char *)"\n", 1}};
    bool ok = (file >= 0 && writev(file, pieces, COUNT_OF(pieces)) > (ssize_t)strlen(line)) ||
              error_set(error, "cannot write %s: %s", handoff->receipt, strerror(errno));
    if (file >= 0)
        close(file);
    return ok;
}
