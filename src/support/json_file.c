#include "support/json_file.h"

#include "support/input_limits.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static bool check_header(const json_t *json, const char *name, const char *kind,
                         unsigned newest_format, Error *error)
{
    const char *found = json_string_value(json_object_get(json, "kind"));
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    if (!found || strcmp(found, kind) != 0 || format < 1)
        return error_set(error,
                         "'%s' is not a %s file: it needs \"kind\": \"%s\" and a \"format\" "
                         "number; give a file that Tailor wrote",
                         name, kind, kind);
    return format <= newest_format ||
           error_set(error,
                     "the %s file '%s' has format %lld, and this Tailor reads up to %u; upgrade "
                     "Tailor",
                     kind, name, format, newest_format);
}

json_t *json_file_parse(const char *text, size_t size, const char *name, const char *kind,
                        unsigned newest_format, Error *error)
{
    json_error_t cause;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &cause);
    if (!json) {
        error_set(error,
                  "the %s file '%s' is not valid JSON: line %d: %s; correct it, and save it as "
                  "UTF-8",
                  kind, name, cause.line, cause.text);
        return NULL;
    }
    if (check_header(json, name, kind, newest_format, error))
        return json;
    json_decref(json);
    return NULL;
}

json_t *json_file_read(const char *path, const char *kind, unsigned newest_format, Error *error)
{
    Arena arena = {0};
    FileContents file;
    json_t *json = text_read(&arena, path, MAX_TEXT_BYTES, &file, error)
                       ? json_file_parse(file.bytes, file.size, path, kind, newest_format, error)
                       : NULL;
    arena_release(&arena);
    return json;
}

bool json_file_write(const char *path, const json_t *json, size_t flags, Error *error)
{
    char *text = json_dumps(json, flags);
    if (!text)
        return error_set(error, "cannot write '%s': out of memory", path);
    size_t length = strlen(text);
    text[length] = '\n';
    bool ok = file_write(path, text, length + 1, error);
    free(text);
    return ok;
}
