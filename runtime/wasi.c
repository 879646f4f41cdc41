/* Saves the profile of a WASI program. It calls the system directly, so that Tailor can be built
 * without a C library for WASI, and so that the program's own library is left as it was.
 *
 * A program sees only the folders that its host opened for it, each under a name.
 */
#include "process.h"

#if TAILOR_WRITES_FILES && defined(__wasi__)

#include "dump.h"
#include "modules.h"

enum {
    PATH_BYTES = 1024,
    BUFFER_BYTES = 2048,
    HEX_DIGITS = 16,
    /* From the specification of wasi_snapshot_preview1. */
    STANDARD_ERROR = 2,
    FIRST_OPENED_FOLDER = 3,
    ERROR_EXISTS = 20,
    ERROR_NAME_TOO_LONG = 37,
    ERROR_NOT_CAPABLE = 76,
    FOLLOW_LINKS = 1,
    CREATE_OR_TRUNCATE = 1 | 8,
    RIGHT_TO_WRITE = 1 << 6,
};

typedef struct {
    const void *start;
    size_t size;
} Bytes;

typedef struct {
    uint8_t kind;
    size_t name_length;
} OpenedFolder;

#define SYSTEM_CALL(name)                                                                          \
    __attribute__((import_module("wasi_snapshot_preview1"),                                        \
                   import_name(#name))) int32_t tailor_wasi_##name

SYSTEM_CALL(fd_close)(int32_t file);
SYSTEM_CALL(fd_prestat_dir_name)(int32_t folder, char *name, size_t length);
SYSTEM_CALL(fd_prestat_get)(int32_t folder, OpenedFolder *facts);
SYSTEM_CALL(fd_write)(int32_t file, const Bytes *pieces, size_t count, size_t *written);
SYSTEM_CALL(path_create_directory)(int32_t folder, const char *path, size_t length);
SYSTEM_CALL(path_open)(int32_t folder, int32_t lookup, const char *path, size_t length, int32_t how,
                       uint64_t rights, uint64_t inherited, int32_t flags, int32_t *file);
SYSTEM_CALL(path_rename)(int32_t folder, const char *path, size_t length, int32_t new_folder,
                         const char *new_path, size_t new_length);
SYSTEM_CALL(path_unlink_file)(int32_t folder, const char *path, size_t length);
SYSTEM_CALL(random_get)(void *bytes, size_t size);

typedef struct {
    Output output;
    int32_t file;
    int32_t failure;
} FileOutput;

/* A length past PATH_BYTES tells that the text did not fit. */
typedef struct {
    char text[PATH_BYTES];
    size_t length;
} Path;

static const char *profile_folder; /* NULL until the start */
static uint64_t run_id;

void tailor_process_start(const char *folder)
{
    profile_folder = *folder ? folder : DEFAULT_FOLDER;
    tailor_wasi_random_get(&run_id, sizeof run_id);
}

void tailor_process_mark_written(const void *start, size_t size)
{
    (void)start;
    (void)size;
}

static void append(Path *path, const char *text)
{
    for (; *text; text++, path->length++)
        if (path->length < PATH_BYTES)
            path->text[path->length] = *text;
}

/* What is left of `path` within the folder of that name, or NULL if it lies outside. */
static const char *path_within(const char *path, const char *name, size_t length)
{
    if (length == 1 && *name == '.')
        return *path == '/' ? NULL : path;
    if (length == 1 && *name == '/')
        return path + (*path == '/');
    for (size_t i = 0; i < length; i++)
        if (path[i] != name[i])
            return NULL;
    if (!path[length])
        return ".";
    return path[length] == '/' ? path + length + 1 : NULL;
}

/* The opened folder with the longest name that leads to the profile's. */
static const char *find_folder(int32_t *folder)
{
    const char *best = NULL;
    size_t best_length = 0;
    OpenedFolder facts;
    for (int32_t each = FIRST_OPENED_FOLDER; !tailor_wasi_fd_prestat_get(each, &facts); each++) {
        char name[PATH_BYTES];
        size_t length = facts.name_length;
        if (length > sizeof name || tailor_wasi_fd_prestat_dir_name(each, name, length))
            continue;
        /* Some hosts count the terminator. */
        while (length > 1 && (!name[length - 1] || name[length - 1] == '/'))
            length--;
        const char *rest = path_within(profile_folder, name, length);
        if (rest && length > best_length) {
            best = rest;
            best_length = length;
            *folder = each;
        }
    }
    return best;
}

static void name_file(Path *path, const char *folder, const char *prefix, const char *suffix)
{
    char digits[HEX_DIGITS + 1];
    for (int i = 0; i < HEX_DIGITS; i++)
        digits[i] = "0123456789abcdef"[run_id >> (60 - 4 * i) & 15];
    digits[HEX_DIGITS] = '\0';
    path->length = 0;
    append(path, folder);
    append(path, prefix);
    append(path, digits);
    append(path, suffix);
}

static int32_t create_parents(int32_t folder, const Path *path)
{
    for (size_t i = 1; i < path->length; i++) {
        int32_t failure =
            path->text[i] == '/' ? tailor_wasi_path_create_directory(folder, path->text, i) : 0;
        if (failure && failure != ERROR_EXISTS)
            return failure;
    }
    return 0;
}

static int32_t write_all(int32_t file, const void *start, size_t size)
{
    for (size_t done = 0, written = 0; done < size; done += written) {
        Bytes rest = {(const char *)start + done, size - done};
        int32_t failure = tailor_wasi_fd_write(file, &rest, 1, &written);
        if (failure)
            return failure;
    }
    return 0;
}

static bool drain_to_file(Output *output)
{
    FileOutput *file = (FileOutput *)output;
    file->failure = write_all(file->file, output->buffer, output->used);
    output->used = 0;
    return !file->failure;
}

static int32_t write_file(int32_t folder, const Path *path)
{
    unsigned char buffer[BUFFER_BYTES];
    FileOutput file = {
        .output = {.buffer = buffer, .capacity = sizeof buffer, .drain = drain_to_file}};
    int32_t failure = tailor_wasi_path_open(folder, FOLLOW_LINKS, path->text, path->length,
                                            CREATE_OR_TRUNCATE, RIGHT_TO_WRITE, 0, 0, &file.file);
    if (failure)
        return failure;
    if (tailor_dump(tailor_modules(), run_id, &file.output))
        drain_to_file(&file.output);
    failure = tailor_wasi_fd_close(file.file);
    return file.failure ? file.failure : failure;
}

int tailor_profile_flush(void)
{
    if (!profile_folder)
        return 0;
    int32_t folder = 0;
    const char *rest = find_folder(&folder);
    if (!rest)
        return ERROR_NOT_CAPABLE;
    Path name;
    Path temporary;
    name_file(&name, rest, "/", ".raw");
    name_file(&temporary, rest, "/.", ".tmp");
    int32_t failure =
        temporary.length > PATH_BYTES ? ERROR_NAME_TOO_LONG : create_parents(folder, &name);
    if (failure)
        return failure;
    failure = write_file(folder, &temporary);
    if (!failure)
        failure = tailor_wasi_path_rename(folder, temporary.text, temporary.length, folder,
                                          name.text, name.length);
    if (failure)
        tailor_wasi_path_unlink_file(folder, temporary.text, temporary.length);
    return failure;
}

/* The program's own destructors have higher numbers, and run earlier. */
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((destructor(1))) static void save_at_exit(void)
{
    if (!tailor_profile_flush())
        return;
    Path message;
    message.length = 0;
    append(&message, "tailor: cannot write the profile to '");
    append(&message, profile_folder);
    append(&message, "'; have the WASI host open that folder, or one above it, for writing\n");
    write_all(STANDARD_ERROR, message.text,
              message.length < PATH_BYTES ? message.length : PATH_BYTES);
}

#endif
