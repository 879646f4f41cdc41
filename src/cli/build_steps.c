/* Objects are the same for training and for use, so a build only has to link again, and it does
 * when its outputs are gone. A build that still does nothing is run once more, by force.
 */
#include "cli/build_steps.h"

#include "cli/link_reports.h"
#include "cli/message.h"
#include "pipeline/options.h"
#include "support/file.h"
#include "support/folder.h"
#include "support/handoff.h"
#include "support/hash.h"
#include "support/link_record.h"
#include "support/text.h"
#include "support/words.h"
#include "tune/variant_plan.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORK_FOLDER ".tailor"

static void announce(const char *step, const char *command)
{
    text_print_line(stderr, "tailor: %s: %s", step, command);
}

static const char *short_path(const Builder *builder, const char *path)
{
    return message_short_path(path, builder->working_folder);
}

/* Another build command, or a copy of the tree, must not take this one's outputs for its own. */
static void choose_paths(Builder *builder, const char *tree)
{
    Arena *arena = &builder->arena;
    uint64_t hash = hash_string(hash_string(0, tree), words_join(arena, builder->request->build));
    const char *folder = arena_format(arena, "%s/" WORK_FOLDER "/%08" PRIx32, tree, (uint32_t)hash);
    builder->folder = folder;
    builder->search = (TrainingSearch){
        .profile_folder = arena_format(arena, "%s/raw", folder),
        .tree = arena_string(arena, tree, strlen(tree)),
        .started = time(NULL),
    };
    builder->training_reports = arena_format(arena, "%s/training-reports/", folder);
    builder->final_reports = arena_format(arena, "%s/reports/", folder);
    builder->link_records = arena_format(arena, "%s/links", folder);
    builder->profile_path = arena_format(arena, "%s/merged.profile", folder);
}

static bool read_user_settings(Builder *builder, Error *error)
{
    if (!handoff_import_settings(&builder->arena, &builder->user_settings, error))
        return false;
    Options options = options_default();
    for (size_t i = 0; i < builder->user_settings.count; i++) {
        Error cause;
        if (!options_apply(&options, &builder->arena, builder->user_settings.items[i], &cause))
            return error_set(error, "in TAILOR_FLAGS: %s", cause.message);
    }
    builder->user_report = options.report_path;
    return true;
}

bool builder_start(Builder *builder, const BuildRequest *request, Error *error)
{
    *builder = (Builder){.request = request};
    supervisor_start(&builder->supervisor);
    char tree[PATH_MAX];
    if (!getcwd(tree, sizeof tree))
        return error_set(error, "cannot find the working folder: %s", strerror(errno));
    builder->working_folder = arena_string(&builder->arena, tree, strlen(tree));
    choose_paths(builder, request->output_tree ? request->output_tree : tree);
    Toolchain toolchain;
    if (!toolchain_locate(&toolchain, &builder->arena, error))
        return false;
    builder->recipe = build_recipe_create(&builder->arena, builder->request->build, &toolchain);
    if (setenv("TAILOR_PROFILE_DIR", builder->search.profile_folder, 1) != 0)
        return error_set(error, "cannot set the environment: %s", strerror(errno));
    return read_user_settings(builder, error) &&
           (request->keeps_compilers ||
            build_recipe_export_compilers(&builder->arena, &toolchain, error));
}

static bool export_flags(Builder *builder, const char *setting, const char *path, StringList more,
                         const char *reports, Error *error)
{
    Arena *arena = &builder->arena;
    Handoff handoff = {0};
    words_append(arena, &handoff.settings, builder->user_settings);
    VECTOR_PUSH(arena, &handoff.settings, arena_format(arena, "%s=%s", setting, path));
    words_append(arena, &handoff.settings, more);
    VECTOR_PUSH(arena, &handoff.settings, arena_format(arena, "report=%s", reports));
    return handoff_export(arena, &handoff, error);
}

/* Tries them all, even after a failure. An output may be a device, such as /dev/null. */
static bool remove_files(StringList paths, Error *error)
{
    bool ok = true;
    for (size_t i = 0; i < paths.count; i++) {
        struct stat file;
        if (lstat(paths.items[i], &file) == 0 && S_ISREG(file.st_mode) &&
            unlink(paths.items[i]) != 0)
            ok = error_set(error, "cannot remove '%s': %s; delete it yourself", paths.items[i],
                           strerror(errno));
    }
    return ok;
}

static bool make_empty_folder(Builder *builder, const char *folder, Error *error)
{
    StringList paths = {0};
    return file_create_folder(folder, error) &&
           folder_list_files(&builder->arena, folder, &paths, error) && remove_files(paths, error);
}

static StringList find_training_binaries(Builder *builder)
{
    return training_binaries_find(&builder->arena, &builder->search,
                                  link_reports_outputs(&builder->arena, builder->training_reports));
}

static bool run_line(Builder *builder, const char *line, const char *name, Error *error)
{
    return supervisor_run(&builder->supervisor, words_for_shell(&builder->arena, line),
                          arena_format(&builder->arena, "%s '%s'", name, line), error);
}

static bool clean(Builder *builder, Error *error)
{
    if (!builder->request->clean)
        return true;
    announce("cleaning", builder->request->clean);
    return run_line(builder, builder->request->clean, "the clean command", error);
}

/* `is_done` tells whether the build did its work, or took itself for up to date. */
static bool run_build(Builder *builder, const char *name, bool (*is_done)(Builder *), Error *error)
{
    if (!supervisor_run(&builder->supervisor, builder->recipe.build, name, error))
        return false;
    if (is_done(builder) || builder->request->clean || !builder->recipe.forced_build.count)
        return true;
    announce("outputs are missing or were not linked by Tailor", "building everything again");
    Error cause;
    return supervisor_run(&builder->supervisor, builder->recipe.forced_build, name, &cause) ||
           error_set(error, "%s when forced to build everything; clean it with --clean CMD instead",
                     cause.message);
}

static bool has_training_outputs(Builder *builder)
{
    StringList found = find_training_binaries(builder);
    builder->expected = (StringList){0};
    /* CMake keeps the programs with which it tried the compiler, and never links them again. */
    for (size_t i = 0; i < found.count; i++)
        if (!strstr(short_path(builder, found.items[i]), "CMakeFiles/"))
            VECTOR_PUSH(&builder->arena, &builder->expected, found.items[i]);
    return builder->expected.count != 0;
}

static bool explain_no_training_binary(Builder *builder, Error *error)
{
    if (builder->request->no_link_advice)
        return error_set(error, "%s", builder->request->no_link_advice);
    if (link_reports_outputs(&builder->arena, builder->training_reports).count)
        return error_set(
            error, "Tailor linked, but had no optimized code to train; compile with -O2 or -O3 "
                   "(in CMake, -DCMAKE_BUILD_TYPE=Release), link with lld, and remove older "
                   "objects with --clean CMD");
    return error_set(error,
                     "no Tailor link ran; if the Makefile sets CC, build with 'make CC=tailor-cc "
                     "CXX=tailor-c++'; if CMake has cached a compiler, configure a new folder with "
                     "CC=tailor-cc CXX=tailor-c++; if the build is up to date, add --clean CMD");
}

/* An earlier `tailor build` has left its outputs up to date, and has told us their names. */
static bool remove_earlier_outputs(Builder *builder, Error *error)
{
    return remove_files(link_reports_outputs(&builder->arena, builder->final_reports), error) &&
           remove_files(find_training_binaries(builder), error);
}

static bool build_for_training(Builder *builder, Error *error)
{
    static const char IGNORE_ALL[] = "*\n";
    announce("[1/3] training build", builder->recipe.description);
    return export_flags(builder, "generate", builder->search.profile_folder, (StringList){0},
                        builder->training_reports, error) &&
           clean(builder, error) && remove_earlier_outputs(builder, error) &&
           make_empty_folder(builder, builder->training_reports, error) &&
           file_write(arena_format(&builder->arena, "%s/../.gitignore", builder->folder),
                      IGNORE_ALL, strlen(IGNORE_ALL), error) &&
           run_build(builder, "the training build", has_training_outputs, error) &&
           (has_training_outputs(builder) || explain_no_training_binary(builder, error));
}

static bool train(Builder *builder, Error *error)
{
    /* Tools that the build itself ran have written profiles too. */
    const char *folder = builder->search.profile_folder;
    if (!make_empty_folder(builder, folder, error))
        return false;
    StringList lines = builder->request->training;
    for (size_t i = 0; i < lines.count; i++) {
        announce("[2/3] training run", lines.items[i]);
        if (!run_line(builder, lines.items[i], "the training command", error))
            return false;
    }
    StringList written = {0};
    if (!folder_list_files(&builder->arena, folder, &written, error))
        return false;
    if (!written.count)
        return error_set(
            error,
            "the training run wrote no profile; --train must run what was just built, "
            "such as '%s', and that must exit normally rather than by a signal or _exit",
            short_path(builder, builder->expected.items[0]));
    return profile_read(&builder->profile, folder, error) && remove_files(written, error);
}

bool builder_train(Builder *builder, Error *error)
{
    arena_release(&builder->profile.arena);
    builder->profile = (Profile){0};
    return build_for_training(builder, error) && train(builder, error);
}

bool builder_reuse_training(Builder *builder, const char *profile, StringList outputs, Error *error)
{
    builder->expected = outputs;
    return profile_read(&builder->profile, profile, error) && remove_files(outputs, error);
}

static StringList missing_outputs(Builder *builder)
{
    StringList missing = {0};
    for (size_t i = 0; i < builder->expected.count; i++)
        if (access(builder->expected.items[i], F_OK) != 0)
            VECTOR_PUSH(&builder->arena, &missing, builder->expected.items[i]);
    return missing;
}

static bool has_final_outputs(Builder *builder)
{
    return !missing_outputs(builder).count;
}

static bool check_final_outputs(Builder *builder, Error *error)
{
    StringList stale = find_training_binaries(builder);
    StringList missing = missing_outputs(builder);
    if (stale.count)
        return error_set(
            error,
            "the final build made '%s' a training binary again; switch off what caches "
            "its links, or clear that with --clean CMD",
            short_path(builder, stale.items[0]));
    if (missing.count && missing.count == builder->expected.count)
        return error_set(error, "the final build did not make '%s' again; add --clean CMD",
                         short_path(builder, missing.items[0]));
    for (size_t i = 0; i < missing.count; i++)
        message_warning(arena_format(&builder->arena,
                                     "the final build did not make '%s' again; if you need it, add "
                                     "--clean CMD",
                                     short_path(builder, missing.items[i])));
    return true;
}

static bool ask_for_choices(Builder *builder, FinalBuild kind, StringList *settings, Error *error)
{
    Arena *arena = &builder->arena;
    VECTOR_PUSH(arena, settings, "choices");
    if (kind == FINAL_UNSPECIALIZED_WITH_CHOICES) {
        const char *plan = arena_format(arena, "%s/empty.plan", builder->folder);
        VECTOR_PUSH(arena, settings, arena_format(arena, "plan=%s", plan));
        if (!variant_plan_write(plan, &(Workspace){0}, (IndexList){0}, error))
            return false;
    }
    return make_empty_folder(builder, builder->link_records, error) &&
           (setenv(LINK_RECORD_VARIABLE, builder->link_records, 1) == 0 ||
            error_set(error, "cannot set the environment: %s", strerror(errno)));
}

/* Later commands may link too, and must not add to the final build's reports. */
static bool restore_environment(Builder *builder, Error *error)
{
    unsetenv(LINK_RECORD_VARIABLE);
    return handoff_export(&builder->arena, &(Handoff){.settings = builder->user_settings}, error);
}

bool builder_build(Builder *builder, FinalBuild kind, Error *error)
{
    announce("[3/3] final build", builder->recipe.description);
    StringList settings = {0};
    /* The profile is written after cleaning, which may remove our folder. */
    return remove_files(find_training_binaries(builder), error) && clean(builder, error) &&
           make_empty_folder(builder, builder->final_reports, error) &&
           profile_write(&builder->profile, builder->profile_path, error) &&
           (kind == FINAL_PLAIN || ask_for_choices(builder, kind, &settings, error)) &&
           export_flags(builder, "use", builder->profile_path, settings, builder->final_reports,
                        error) &&
           run_build(builder, "the final build", has_final_outputs, error) &&
           check_final_outputs(builder, error) && restore_environment(builder, error) &&
           (!builder->user_report ||
            link_reports_copy(builder->final_reports, builder->user_report, error));
}

static void print_summary(const Builder *builder)
{
    const Profile *profile = &builder->profile;
    putchar('\n');
    text_print_line(stdout, "Built with a profile of %" PRIu32 " run%s: %s", profile->runs,
                    message_plural(profile->runs), short_path(builder, builder->profile_path));
    if (profile->damaged_records)
        printf("Damaged records that were skipped: %" PRIu32 "\n", profile->damaged_records);
    link_reports_summarize(builder->final_reports, builder->working_folder);
}

void builder_discard_training_binaries(Builder *builder)
{
    StringList binaries = find_training_binaries(builder);
    Error error;
    if (!remove_files(binaries, &error))
        message_failure(&error);
    for (size_t i = 0; i < binaries.count; i++)
        if (access(binaries.items[i], F_OK) != 0)
            announce("removed a training binary", short_path(builder, binaries.items[i]));
}

void builder_finish(Builder *builder)
{
    arena_release(&builder->profile.arena);
    arena_release(&builder->arena);
    supervisor_finish(&builder->supervisor);
}

Status build_steps_run(const BuildRequest *request)
{
    Builder builder;
    Error error;
    Status status = STATUS_DONE;
    if (!builder_start(&builder, request, &error)) {
        status = message_failure(&error);
    } else if (builder_train(&builder, &error) && builder_build(&builder, FINAL_PLAIN, &error)) {
        print_summary(&builder);
    } else {
        builder_discard_training_binaries(&builder);
        status = message_failure(&error);
    }
    builder_finish(&builder);
    return status;
}
