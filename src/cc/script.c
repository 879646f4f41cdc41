/* The rest of the code is wherever the first `*(.text*)` puts it. An output section lies apart from
 * that if it has another memory region, or differs in being loaded elsewhere than it runs. */
#include "cc/script.h"

#include "support/input_limits.h"
#include "support/text.h"
#include "support/words.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#define SPACES " \t\n\r\f\v"
#define PUNCTUATION "(){};,>="

static const char ANY_FUNCTION[] = ".text.any_function";

typedef struct {
    const char *region; /* empty if none is named */
    bool is_copied;
    bool takes_rest;
    ScriptRules rules;
} OutputSection;

typedef struct {
    Arena *arena;
    StringList folders;
    size_t scripts;
    StringList tokens;
    size_t next;
    VECTOR(OutputSection) sections;
    ScriptRules rules;
} Reader;

const char *script_find_file(Arena *arena, StringList folders, const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = arena_format(arena, "%s/%s", folders.items[i], name);
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

static const char *skip_blanks(const char *text)
{
    for (;;) {
        text += strspn(text, SPACES);
        if (*text == '#') {
            text += strcspn(text, "\n");
        } else if (word_after(text, "/*")) {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : "";
        } else {
            return text;
        }
    }
}

/* NULL at the end. */
static const char *take_token(Arena *arena, const char **cursor)
{
    const char *text = skip_blanks(*cursor);
    if (!*text)
        return NULL;
    bool is_quoted = *text == '"';
    text += is_quoted;
    size_t length = is_quoted ? strcspn(text, "\"") : MAX(strcspn(text, SPACES PUNCTUATION), 1);
    *cursor = text + length + (is_quoted && text[length]);
    return arena_string(arena, text, length);
}

static void add_script(Reader *reader, const char *name)
{
    Arena *arena = reader->arena;
    const char *path =
        access(name, F_OK) == 0 ? name : script_find_file(arena, reader->folders, name);
    FileContents contents;
    Error ignored;
    /* Reading a pipe would leave nothing in it for the linker. */
    if (reader->scripts++ >= MAX_LINKER_SCRIPTS || !path || file_is_stream(path) ||
        !text_read(arena, path, MAX_TEXT_BYTES, &contents, &ignored))
        return;
    const char *cursor = contents.bytes;
    for (const char *token; (token = take_token(arena, &cursor));) {
        const char *included = strcmp(token, "INCLUDE") == 0 ? take_token(arena, &cursor) : NULL;
        if (included)
            add_script(reader, included);
        else
            VECTOR_PUSH(arena, &reader->tokens, token);
    }
}

static bool has_more(const Reader *reader)
{
    return reader->next < reader->tokens.count;
}

static const char *take(Reader *reader)
{
    return has_more(reader) ? reader->tokens.items[reader->next++] : "";
}

static bool accept(Reader *reader, const char *token)
{
    bool is_next = has_more(reader) && strcmp(reader->tokens.items[reader->next], token) == 0;
    reader->next += is_next;
    return is_next;
}

static bool is_keyword(const char *token)
{
    return !token[strspn(token, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")];
}

static void read_excluded(Reader *reader, StringList *excluded)
{
    while (accept(reader, "EXCLUDE_FILE") && accept(reader, "("))
        while (has_more(reader) && !accept(reader, ")"))
            VECTOR_PUSH(reader->arena, excluded, take(reader));
}

/* Reads what follows `FILE(`. */
static void read_input_sections(Reader *reader, const char *file, StringList excluded,
                                OutputSection *output)
{
    Arena *arena = reader->arena;
    bool takes_text = false;
    bool takes_all = false;
    StringList named = {0};
    for (size_t depth = 1; depth && has_more(reader);) {
        read_excluded(reader, &excluded);
        const char *glob = take(reader);
        depth += strcmp(glob, "(") == 0;
        depth -= strcmp(glob, ")") == 0;
        takes_text |= fnmatch(glob, ".text", 0) == 0;
        if (fnmatch(glob, ANY_FUNCTION, 0) == 0)
            takes_all = true;
        else if (word_after(glob, ".text."))
            VECTOR_PUSH(arena, &named, glob);
    }
    if (strcmp(file, "*") != 0) {
        if (takes_text || takes_all || named.count)
            VECTOR_PUSH(arena, &output->rules.files, (ScriptFile){file, takes_all || named.count});
        return;
    }
    words_append(arena, &output->rules.sections, named);
    output->takes_rest |= takes_all;
    /* The linker must put these files' code somewhere else. */
    for (size_t i = 0; takes_all && i < excluded.count; i++)
        VECTOR_PUSH(arena, &reader->rules.files, (ScriptFile){excluded.items[i], true});
}

/* Reads what follows `{`. The sections of an overlay count as one. */
static void read_output_section(Reader *reader, bool is_copied)
{
    OutputSection output = {.region = "", .is_copied = is_copied};
    for (size_t depth = 1; depth && has_more(reader);) {
        StringList excluded = {0};
        read_excluded(reader, &excluded);
        const char *token = take(reader);
        depth += strcmp(token, "{") == 0;
        depth -= strcmp(token, "}") == 0;
        if (!is_keyword(token) && accept(reader, "("))
            read_input_sections(reader, token, excluded, &output);
        else if (fnmatch("*.o", token, 0) == 0)
            VECTOR_PUSH(reader->arena, &output.rules.files, (ScriptFile){token, true});
    }
    if (accept(reader, ">"))
        output.region = take(reader);
    if (accept(reader, "AT") && accept(reader, ">"))
        output.is_copied = strcmp(take(reader), output.region) != 0;
    VECTOR_PUSH(reader->arena, &reader->sections, output);
}

static void read_sections_command(Reader *reader)
{
    bool is_copied = false;
    while (has_more(reader) && !accept(reader, "}")) {
        const char *token = take(reader);
        if (strcmp(token, "{") == 0) {
            read_output_section(reader, is_copied);
            is_copied = false;
        } else {
            is_copied |= strcmp(token, "AT") == 0 || strcmp(token, ":AT") == 0;
        }
    }
}

static const OutputSection *find_rest(const Reader *reader)
{
    for (size_t i = 0; i < reader->sections.count; i++)
        if (reader->sections.items[i].takes_rest)
            return &reader->sections.items[i];
    return NULL;
}

static bool lies_apart(const OutputSection *section, const OutputSection *rest)
{
    if (!rest)
        return section->is_copied;
    return section->is_copied != rest->is_copied || strcmp(section->region, rest->region) != 0;
}

ScriptRules script_read(Arena *arena, StringList paths, StringList folders)
{
    Reader reader = {.arena = arena, .folders = folders};
    for (size_t i = 0; i < paths.count; i++)
        add_script(&reader, paths.items[i]);
    while (has_more(&reader))
        if (strcmp(take(&reader), "SECTIONS") == 0 && accept(&reader, "{"))
            read_sections_command(&reader);

    const OutputSection *rest = find_rest(&reader);
    for (size_t i = 0; i < reader.sections.count; i++) {
        const OutputSection *section = &reader.sections.items[i];
        if (!lies_apart(section, rest))
            continue;
        words_append(arena, &reader.rules.sections, section->rules.sections);
        for (size_t j = 0; j < section->rules.files.count; j++)
            VECTOR_PUSH(arena, &reader.rules.files, section->rules.files.items[j]);
    }
    return reader.rules;
}
