#include "cc/invocation.h"

#include "cc/clang_flags.h"
#include "support/handoff.h"
#include "support/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Invocation *invocation;
    Arena *arena;
    const char *language; /* the -x in force */
    bool has_inputs;      /* other than headers */
} Parser;

static bool is(const char *word, const char *other)
{
    return strcmp(word, other) == 0;
}

/* `text` is what follows -O. */
static Level read_level(const char *text, Level previous)
{
    if (is(text, "s"))
        return LEVEL_OS;
    if (is(text, "z"))
        return LEVEL_OZ;
    if (is(text, "g"))
        return LEVEL_DEBUG;
    if (is(text, "fast"))
        return LEVEL_O3;
    char *end;
    unsigned long number = strtoul(text, &end, 10);
    if (*end)
        return previous; /* -ObjC */
    if (number < 2)
        return LEVEL_DEBUG;
    return number == 2 ? LEVEL_O2 : LEVEL_O3;
}

/* Reads -fNAME and -fno-NAME. */
static void read_choice(const char *flag, const char *name, Choice *choice)
{
    const char *on = word_after(flag, "-f");
    const char *off = word_after(flag, "-fno-");
    if (off && is(off, name))
        *choice = CHOICE_OFF;
    else if (on && is(on, name))
        *choice = CHOICE_ON;
}

static void read_optimization(Invocation *invocation, const char *flag)
{
    const char *level = word_after(flag, "-O");
    if (!level)
        level = word_after(flag, "--optimize=");
    if (level)
        invocation->level = read_level(level, invocation->level);

    if (is(flag, "-fno-lto"))
        invocation->lto = LTO_OFF;
    else if (is(flag, "-flto=thin"))
        invocation->lto = LTO_THIN;
    else if (is(flag, "-flto") || word_after(flag, "-flto="))
        invocation->lto = LTO_FULL;

    read_choice(flag, "unroll-loops", &invocation->unroll_loops);
    read_choice(flag, "vectorize", &invocation->vectorize);
    read_choice(flag, "tree-vectorize", &invocation->vectorize);
    read_choice(flag, "slp-vectorize", &invocation->slp_vectorize);
    read_choice(flag, "tree-slp-vectorize", &invocation->slp_vectorize);
    read_choice(flag, "omit-frame-pointer", &invocation->omit_frame_pointer);
    invocation->needs_clang_pipeline |= clang_flag_needs_pipeline(flag);
    invocation->links_runtime |= clang_flag_links_runtime(flag);
}

static void add_linker_word(Parser *parser, const char *word)
{
    VECTOR_PUSH(parser->arena, &parser->invocation->linker_words, word);
}

static void read_linker_flag(Parser *parser, const char *flag, const char *value)
{
    const char *list = word_after(flag, "-Wl,");
    if (list) {
        char *rest = arena_string(parser->arena, list, strlen(list));
        while (rest)
            add_linker_word(parser, strsep(&rest, ","));
    } else if (value && (is(flag, "-Xlinker") || is(flag, "--for-linker"))) {
        add_linker_word(parser, value);
    } else if (is(flag, "-static")) {
        add_linker_word(parser, "-no-pie");
    } else if (is(flag, "-static-pie")) {
        add_linker_word(parser, "-pie");
    } else if (is(flag, "-r") || is(flag, "-shared") || is(flag, "-pie") || is(flag, "-no-pie")) {
        add_linker_word(parser, flag);
    }
    /* clang links when these are its only inputs. */
    parser->has_inputs |= list || is(flag, "-Xlinker") || word_after(flag, "-l");
}

/* Stores the value of `flag` if it is `separate VALUE` or `joinedVALUE`. */
static void read_value(const char *flag, const char *value, const char *separate,
                       const char *joined, const char **result)
{
    if (separate && is(flag, separate))
        *result = value;
    else if (word_after(flag, joined))
        *result = word_after(flag, joined);
}

/* `value` is NULL unless the flag takes the next word. */
static void read_flag(Parser *parser, const char *flag, const char *value)
{
    Invocation *invocation = parser->invocation;
    if (clang_flag_makes_no_code(flag))
        invocation->action = ACTION_OTHER;
    else if (is(flag, "-c") || is(flag, "--compile"))
        invocation->action = MAX(invocation->action, ACTION_COMPILE);

    read_value(flag, value, "-o", "-o", &invocation->output);
    read_value(flag, value, "--output", "--output=", &invocation->output);
    read_value(flag, value, "-x", "-x", &parser->language);
    read_value(flag, value, "--language", "--language=", &parser->language);
    read_value(flag, value, "-target", "--target=", &invocation->target);
    read_value(flag, value, NULL, "-fuse-ld=", &invocation->linker_name);
    read_value(flag, value, NULL, "--ld-path=", &invocation->linker_path);
    read_value(flag, value, NULL, "-fthinlto-index=", &invocation->thin_index);
    read_optimization(invocation, flag);
    read_linker_flag(parser, flag, value);
}

static void read_input(Parser *parser, const char *path)
{
    InputKind kind = clang_input_kind(path, parser->language);
    parser->has_inputs |= kind != INPUT_HEADER;
    parser->invocation->has_sources |= kind == INPUT_SOURCE;
    parser->invocation->reads_standard_input |= is(path, "-");
}

/* The jobs that the wrapper does in place of running clang. */
static bool read_own_job(Invocation *invocation, const char *word)
{
    const char *stamp = word_after(word, "--tailor-stamp=");
    const char *exports = word_after(word, "--tailor-archive=");
    if (stamp)
        invocation->stamp_path = stamp;
    if (exports)
        invocation->exports_path = exports;
    return stamp || exports;
}

bool invocation_parse(Invocation *invocation, Arena *arena, StringList words, Error *error)
{
    StringList expanded = {0};
    for (size_t i = 0; i < words.count; i++)
        if (!words_expand(arena, words.items[i], &expanded, error))
            return false;

    *invocation = (Invocation){0};
    Parser parser = {.invocation = invocation, .arena = arena};
    bool only_inputs = false;
    for (size_t i = 0; i < expanded.count; i++) {
        const char *word = expanded.items[i];
        if (!only_inputs && (handoff_read_flag(arena, word, &invocation->settings) ||
                             read_own_job(invocation, word)))
            continue;
        VECTOR_PUSH(arena, &invocation->arguments, word);
        if (only_inputs || word[0] != '-' || !word[1]) {
            read_input(&parser, word);
        } else if (is(word, "--")) {
            only_inputs = true;
        } else if (clang_flag_takes_value(word) && i + 1 < expanded.count) {
            const char *value = expanded.items[++i];
            VECTOR_PUSH(arena, &invocation->arguments, value);
            read_flag(&parser, word, value);
        } else {
            read_flag(&parser, word, NULL);
        }
    }
    if (!parser.has_inputs)
        invocation->action = ACTION_OTHER;
    return true;
}

bool invocation_is_probe(const Invocation *invocation)
{
    return invocation->reads_standard_input ||
           (invocation->output && strcmp(invocation->output, "/dev/null") == 0);
}
