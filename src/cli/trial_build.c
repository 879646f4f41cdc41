#include "cli/trial_build.h"

#include "support/file.h"
#include "support/toolchain.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char SOURCE[] =
    "#ifdef __cplusplus\n"
    "#include <new>\n"
    "#endif\n"
    "#include <stdio.h>\n"
    "__attribute__((noinline)) static void add(int x) { printf(\"%d;\", x * x + 3); }\n"
    "__attribute__((noinline)) static void sub(int x) { printf(\"%d;\", x * x - 5); }\n"
    "int main(void) { volatile int x = 4; add(x); sub(x); return 0; }\n";
static const char EXPECTED_OUTPUT[] = "19;11;";

typedef struct {
    const char *source;
    const char *program;
    const char *report;
} TrialFiles;

static bool build(Arena *arena, const char *compiler, const TrialFiles *files, Error *error)
{
    const char *report = arena_format(arena, "-ftailor-report=%s", files->report);
    const char *command[] = {compiler,      "-Oz", "-ftailor-force", report,
                             files->source, "-o",  files->program,   NULL};
    const char *output;
    int status;
    if (!toolchain_run(arena, command, &output, &status, error))
        return false;
    return status == 0 || error_set(error, "%s failed:\n%s", compiler, output);
}

/* Only the plugin sees the program, so only it can have counted functions. */
static bool check_report(const TrialFiles *files, Error *error)
{
    json_t *report = json_load_file(files->report, 0, NULL);
    json_int_t functions =
        json_integer_value(json_object_get(json_object_get(report, "summary"), "functions"));
    json_decref(report);
    return functions > 0 || error_set(error, "the program was built, but the plugin did not run");
}

static TrialResult run_program(Arena *arena, const TrialFiles *files, Error *error)
{
    const char *command[] = {files->program, NULL};
    const char *output;
    int status;
    if (!toolchain_run(arena, command, &output, &status, error))
        return TRIAL_NO_SCRATCH_FOLDER;
    if (status == 0 && strcmp(output, EXPECTED_OUTPUT) == 0)
        return TRIAL_PASSED;
    error_set(error, "the program failed or printed '%s' instead of '%s'", output, EXPECTED_OUTPUT);
    return TRIAL_WRONG_RESULT;
}

static TrialResult build_and_run(Arena *arena, const char *compiler, const TrialFiles *files,
                                 Error *error)
{
    if (!file_write(files->source, SOURCE, strlen(SOURCE), error))
        return TRIAL_NO_SCRATCH_FOLDER;
    if (!build(arena, compiler, files, error))
        return TRIAL_BUILD_FAILED;
    if (!check_report(files, error))
        return TRIAL_WRONG_RESULT;
    return run_program(arena, files, error);
}

TrialResult trial_build_run(const char *compiler, const char *extension, Error *error)
{
    Arena arena = {0};
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent)
        parent = "/tmp";
    char *folder = arena_format(&arena, "%s/tailor-doctor-XXXXXX", parent);
    TrialResult result = TRIAL_NO_SCRATCH_FOLDER;
    if (mkdtemp(folder)) {
        const TrialFiles files = {
            .source = arena_format(&arena, "%s/trial.%s", folder, extension),
            .program = arena_format(&arena, "%s/trial", folder),
            .report = arena_format(&arena, "%s/report.json", folder),
        };
        result = build_and_run(&arena, compiler, &files, error);
        unlink(files.source);
        unlink(files.program);
        unlink(files.report);
        rmdir(folder);
    } else {
        error_set(error, "cannot create a folder in '%s': %s", parent, strerror(errno));
    }
    arena_release(&arena);
    return result;
}
