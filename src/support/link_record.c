/* A record is a list of KEY=VALUE words, since paths need not be Unicode. It lasts for one run of
 * `tailor`, which checks a repeated link by its bytes and so need not trust the record.
 */
#include "support/link_record.h"

#include "support/file.h"
#include "support/folder.h"
#include "support/hash.h"
#include "support/words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* Not the whole environment, which may hold secrets. */
static const char *const CLANG_VARIABLES[] = {
    "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SOURCE_DATE_EPOCH", "PWD",
};

static void add(Arena *arena, StringList *words, const char *key, const char *value)
{
    VECTOR_PUSH(arena, words, arena_format(arena, "%s=%s", key, value));
}

bool link_record_write(const LinkRecord *record, const char *records_folder, Error *error)
{
    Arena arena = {0};
    char folder[PATH_MAX];
    char output_folder[PATH_MAX];
    bool ok = true;
    /* Otherwise the link is about to fail, and says why itself. */
    if (getcwd(folder, sizeof folder) &&
        realpath(file_folder(&arena, record->output), output_folder)) {
        const char *output =
            arena_format(&arena, "%s/%s", output_folder, file_base_name(record->output));
        StringList words = {0};
        add(&arena, &words, "program", record->program);
        add(&arena, &words, "folder", folder);
        add(&arena, &words, "output", output);
        for (size_t i = 0; i < record->words.count; i++)
            add(&arena, &words, "word", record->words.items[i]);
        for (size_t i = 0; i < record->settings.count; i++)
            add(&arena, &words, "setting", record->settings.items[i]);
        for (size_t i = 0; i < COUNT_OF(CLANG_VARIABLES); i++) {
            const char *value = getenv(CLANG_VARIABLES[i]);
            if (value)
                add(&arena, &words, arena_format(&arena, "variable=%s", CLANG_VARIABLES[i]), value);
        }
        const char *text = words_join(&arena, words);
        const char *path =
            arena_format(&arena, "%s/%016" PRIx64, records_folder, hash_string(0, output));
        ok = file_create_folder(records_folder, error) &&
             file_write(path, text, strlen(text), error);
    }
    arena_release(&arena);
    return ok;
}

static LinkRecord parse(Arena *arena, const char *text)
{
    LinkRecord record = {0};
    StringList words = {0};
    words_split(arena, text, &words);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *value;
        if ((value = word_after(word, "program=")))
            record.program = value;
        else if ((value = word_after(word, "folder=")))
            record.folder = value;
        else if ((value = word_after(word, "output=")))
            record.output = value;
        else if ((value = word_after(word, "word=")))
            VECTOR_PUSH(arena, &record.words, value);
        else if ((value = word_after(word, "setting=")))
            VECTOR_PUSH(arena, &record.settings, value);
        else if ((value = word_after(word, "variable=")))
            VECTOR_PUSH(arena, &record.environment, value);
    }
    return record;
}

bool link_record_read_all(Arena *arena, const char *records_folder, LinkRecordList *records,
                          Error *error)
{
    StringList paths = {0};
    if (!folder_list_files(arena, records_folder, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        FileContents file;
        if (!file_read(arena, paths.items[i], &file, error))
            return false;
        LinkRecord record = parse(arena, file.bytes);
        if (record.program && record.folder && record.output)
            VECTOR_PUSH(arena, records, record);
    }
    return true;
}
