#include "cli/cost_source.h"

#include "cc/clang_flags.h"
#include "support/toolchain.h"
#include "support/words.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool cost_source_recognize(const char *path)
{
    /* To clang, IR is source too. */
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, ".ll") != 0 && strcmp(extension, ".bc") != 0 &&
           clang_input_kind(path, NULL) == INPUT_SOURCE;
}

static StringList compile_command(Arena *arena, const Toolchain *toolchain, const char *path,
                                  const SourceSettings *settings, const char *output)
{
    StringList command = {0};
    VECTOR_PUSH(arena, &command, settings->as_tailor_cc ? toolchain->tailor_cc : toolchain->clang);
    words_split(arena, "-O2 -gline-tables-only -w", &command);
    words_append(arena, &command, settings->flags);
    if (settings->profdata)
        VECTOR_PUSH(arena, &command, arena_format(arena, "-fprofile-use=%s", settings->profdata));
    words_split(arena, settings->as_tailor_cc ? "-flto" : "-emit-llvm", &command);
    words_split(arena, "-fno-color-diagnostics -fno-temp-file -c -o", &command);
    VECTOR_PUSH(arena, &command, output);
    VECTOR_PUSH(arena, &command, *path == '-' ? arena_format(arena, "./%s", path) : path);
    VECTOR_PUSH(arena, &command, NULL);
    return command;
}

static bool explain_failure(const char *path, const char *messages, Error *error)
{
    const char *line = strstr(messages, "error: ");
    if (!line)
        line = messages;
    while (line > messages && line[-1] != '\n')
        line--;
    return error_set(error,
                     "cannot compile '%s' (%.*s); correct it, or add the flags that it needs, "
                     "such as -I and -D",
                     path, (int)strcspn(line, "\n"), line);
}

bool cost_source_compile(Arena *arena, const char *path, const SourceSettings *settings,
                         FileContents *bitcode, Error *error)
{
    Toolchain toolchain;
    /* Reading it first gives a missing source the same message as any other input. */
    if (!file_read(arena, path, bitcode, error) || !toolchain_locate(&toolchain, arena, error))
        return false;
    /* A file without a name, which the compiler inherits, so that Ctrl-C leaves nothing behind. */
    int descriptor = memfd_create("bitcode", 0);
    if (descriptor < 0)
        return error_set(error, "cannot create a temporary file: %s", strerror(errno));
    const char *output = arena_format(arena, "/proc/self/fd/%d", descriptor);
    StringList command = compile_command(arena, &toolchain, path, settings, output);
    const char *messages;
    int status;
    bool ok = toolchain_run(arena, command.items, &messages, &status, error) &&
              (status == 0 || explain_failure(path, messages, error)) &&
              file_read(arena, output, bitcode, error);
    close(descriptor);
    return ok;
}
