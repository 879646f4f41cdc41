/* A run can leave several raw files: for its shared libraries and its forked children. Those are
 * combined first, so that "held in all runs" speaks of runs and not of files. Files are read once
 * to find their run and again to be parsed, so that memory holds only one at a time.
 */
#include "profile/read.h"

#include "profile/combine.h"
#include "profile/format.h"
#include "profile/raw.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HOW_TO_TRAIN "build with -ftailor-generate and run the program until it exits normally"

/* A path that the user gave, and what was found under it. */
typedef struct {
    const char *path;
    size_t usable_records;
    size_t damaged_records;
} Input;

typedef struct {
    const char *path;
    Input *input;
    uint64_t run_id;
} ProfileFile;

typedef struct {
    Arena arena;
    Combiner combiner;
    VECTOR(ProfileFile) postponed;
} Reader;

static bool add_part(Combiner *combiner, const Profile *part, const char *path, Error *error)
{
    if (combiner->total->runs && combiner->total->is_census != part->is_census)
        return error_set(error,
                         "'%s' is %s census, unlike the other profiles; keep the runs of "
                         "-ftailor-census in a folder of their own",
                         path, part->is_census ? "a" : "not a");
    combiner_add(combiner, part);
    return true;
}

static bool add_contents(Combiner *combiner, const ProfileFile *file, FileContents contents,
                         Error *error)
{
    Profile part = {0};
    bool ok = raw_recognize(contents.bytes, contents.size)
                  ? raw_parse(&part, contents.bytes, contents.size, file->path, error)
                  : format_parse(&part, contents.bytes, contents.size, file->path, error);
    ok = ok && add_part(combiner, &part, file->path, error);
    file->input->usable_records += part.functions.count;
    file->input->damaged_records += part.damaged_records;
    arena_release(&part.arena);
    return ok;
}

/* A folder may hold other files too, and those are passed over. */
static bool add_or_postpone(Reader *reader, ProfileFile file, FileContents contents, Error *error)
{
    bool is_raw = raw_recognize(contents.bytes, contents.size);
    if (!is_raw && !format_recognize(contents.bytes, contents.size))
        return file_names_folder(file.input->path) ||
               error_set(error, "'%s' is %s; " HOW_TO_TRAIN, file.path,
                         contents.size ? "not a Tailor profile" : "empty");
    if (is_raw && !file_is_stream(file.path))
        file.run_id = raw_run_id(contents.bytes, contents.size);
    if (!file.run_id)
        return add_contents(&reader->combiner, &file, contents, error);
    VECTOR_PUSH(&reader->arena, &reader->postponed, file);
    return true;
}

static bool read_input(Reader *reader, Input *input, Error *error)
{
    if (access(input->path, F_OK) != 0 && errno == ENOENT)
        return error_set(error,
                         "the profile '%s' does not exist; correct the path, or " HOW_TO_TRAIN,
                         input->path);
    StringList paths = {0};
    bool ok = true;
    if (file_names_folder(input->path))
        ok = folder_list_files(&reader->arena, input->path, &paths, error);
    else
        VECTOR_PUSH(&reader->arena, &paths, input->path);
    for (size_t i = 0; ok && i < paths.count; i++) {
        Arena arena = {0};
        FileContents contents;
        ProfileFile file = {.path = paths.items[i], .input = input};
        ok = file_read(&arena, file.path, &contents, error);
        if (ok && !raw_recognize(contents.bytes, contents.size))
            text_decode(&arena, &contents);
        ok = ok && add_or_postpone(reader, file, contents, error);
        arena_release(&arena);
    }
    return ok;
}

static bool read_run(Reader *reader, const ProfileFile *files, size_t count, Error *error)
{
    Profile run = {0};
    Combiner combiner = combiner_start(&run);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Arena arena = {0};
        FileContents contents;
        ok = file_read(&arena, files[i].path, &contents, error) &&
             add_contents(&combiner, &files[i], contents, error);
        arena_release(&arena);
    }
    combiner_finish(&combiner);
    combine_count_as_one_run(&run);
    ok = ok && add_part(&reader->combiner, &run, files[0].path, error);
    arena_release(&run.arena);
    return ok;
}

static int compare_runs(const void *left, const void *right)
{
    const ProfileFile *a = left;
    const ProfileFile *b = right;
    return a->run_id != b->run_id ? COMPARE(a->run_id, b->run_id) : strcmp(a->path, b->path);
}

static bool read_postponed(Reader *reader, Error *error)
{
    ProfileFile *files = reader->postponed.items;
    size_t count = reader->postponed.count;
    if (count)
        qsort(files, count, sizeof *files, compare_runs);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && files[end].run_id == files[start].run_id)
            end++;
        if (!read_run(reader, files + start, end - start, error))
            return false;
    }
    return true;
}

static bool check_usable(const Input *input, Error *error)
{
    if (input->usable_records)
        return true;
    if (input->damaged_records)
        return error_set(error, "every record in '%s' is damaged; train again", input->path);
    return error_set(error, "'%s' holds no profile; " HOW_TO_TRAIN, input->path);
}

bool profile_read_all(Profile *profile, StringList paths, Error *error)
{
    Reader reader = {.combiner = combiner_start(profile)};
    Input *inputs = ARENA_NEW(&reader.arena, Input, paths.count);
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++) {
        inputs[i].path = paths.items[i];
        ok = read_input(&reader, &inputs[i], error);
    }
    ok = ok && read_postponed(&reader, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = check_usable(&inputs[i], error);
    combiner_finish(&reader.combiner);
    arena_release(&reader.arena);
    return ok;
}

bool profile_read(Profile *profile, const char *path, Error *error)
{
    return profile_read_all(profile, (StringList){.items = &path, .count = 1}, error);
}
