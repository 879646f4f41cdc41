#include "profile/read.h"

#include "profile/combine.h"
#include "profile/format.h"
#include "profile/raw.h"
#include "support/file.h"
#include "support/folder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define HOW_TO_TRAIN "build with -ftailor-generate and run the program until it exits normally"

typedef struct {
    Combiner combiner;
    size_t records; /* usable ones, under the current path */
} Reader;

static bool add_part(Reader *reader, const Profile *part, const char *path, Error *error)
{
    const Profile *total = reader->combiner.total;
    if (total->runs && total->is_census != part->is_census)
        return error_set(error,
                         "'%s' is %s census, unlike the profiles before it; keep the runs of "
                         "-ftailor-census in a folder of their own",
                         path, part->is_census ? "a" : "not a");
    combiner_add(&reader->combiner, part);
    reader->records += part->functions.count;
    return true;
}

/* A folder may hold other files too, and those are passed over. */
static bool read_contents(Reader *reader, FileContents file, const char *path, bool in_folder,
                          Error *error)
{
    Profile part = {0};
    bool ok;
    if (raw_recognize(file.bytes, file.size))
        ok = raw_parse(&part, file.bytes, file.size, path, error);
    else if (format_recognize(file.bytes, file.size))
        ok = format_parse(&part, file.bytes, file.size, path, error);
    else
        return in_folder || error_set(error, "'%s' is %s; " HOW_TO_TRAIN, path,
                                      file.size ? "not a Tailor profile" : "empty");
    ok = ok && add_part(reader, &part, path, error);
    arena_release(&part.arena);
    return ok;
}

static bool read_file(Reader *reader, const char *path, bool in_folder, Error *error)
{
    Arena arena = {0};
    FileContents file;
    bool ok = file_read(&arena, path, &file, error) &&
              read_contents(reader, file, path, in_folder, error);
    arena_release(&arena);
    return ok;
}

static bool read_folder(Reader *reader, const char *folder, Error *error)
{
    Arena arena = {0};
    StringList paths = {0};
    bool ok = folder_list_files(&arena, folder, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = read_file(reader, paths.items[i], true, error);
    arena_release(&arena);
    return ok;
}

static bool read_path(Reader *reader, const char *path, Error *error)
{
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return error_set(
            error, "the profile '%s' does not exist; correct the path, or " HOW_TO_TRAIN, path);
    const Profile *total = reader->combiner.total;
    uint32_t damaged_before = total->damaged_records;
    reader->records = 0;
    if (!(file_names_folder(path) ? read_folder(reader, path, error)
                                  : read_file(reader, path, false, error)))
        return false;
    if (reader->records)
        return true;
    if (total->damaged_records > damaged_before)
        return error_set(error, "every record in '%s' is damaged; train again", path);
    return error_set(error, "'%s' holds no profile; " HOW_TO_TRAIN, path);
}

bool profile_read_all(Profile *profile, StringList paths, Error *error)
{
    Reader reader = {.combiner = combiner_start(profile)};
    bool ok = true;
    for (size_t i = 0; ok && i < paths.count; i++)
        ok = read_path(&reader, paths.items[i], error);
    combiner_finish(&reader.combiner);
    return ok;
}

bool profile_read(Profile *profile, const char *path, Error *error)
{
    return profile_read_all(profile, (StringList){.items = &path, .count = 1}, error);
}
